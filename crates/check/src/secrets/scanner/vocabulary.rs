//! Words that are common as settings' values, and so tell nobody anything.

use std::sync::LazyLock;

use stackform_yaml::IndexSet;

use super::names::is_among;

/// None of these is a usual default password.
const SETTINGS: &str = "true false yes no on off none null auto enabled disabled enable disable \
    always never optional required require prefer preferred strict lax allow deny verify full \
    trace debug info notice warn warning error fatal critical verbose quiet silent low medium high \
    weak strong production prod development dev staging stage preview sandbox local remote internal \
    external public private global shared standard basic digest bearer simple plain text json yaml \
    xml html csv binary pretty console stdout stderr file files filesystem disk memory database \
    cache cookie header query session token env environment vault kms aws gcp azure google github \
    gitlab http https http2 grpc tcp udp tls ssl starttls mtls ldap saml oidc openid oauth oauth2 jwt \
    kerberos ntlm sasl scram trust md5 sha sha1 sha256 sha384 sha512 hs256 hs384 hs512 rs256 rs384 \
    rs512 es256 es384 ps256 eddsa ed25519 rsa ecdsa aes aes128 aes256 gcm cbc bcrypt scrypt argon2 \
    argon2i argon2id pbkdf2 pkcs12 jks pem base64 hex utf8 utf8mb4 gzip zstd utc hourly daily weekly \
    monthly sync async read write readonly primary replica leader follower single node cluster \
    standalone native legacy latest stable manual static dynamic random anonymous any all request need want \
    include login omit accept authorization content same origin deferred forward inherit ignore skip";

/// Programs, their subcommands and other everyday words. Some are also weak passwords, so these
/// count only where no name says that the value is one.
const OTHERS: &str = "bash echo sleep exec exit test then else done while until curl wget grep \
    mkdir chmod chown touch tail find node yarn pnpm python python3 java ruby rails rake bundle dotnet \
    gunicorn uvicorn celery sidekiq django flask nginx caddy httpd envoy traefik psql isready mysqld \
    mysqladmin mongod mongosh smtp sendmail kubectl docker linux amd64 arm64 start stop \
    serve server service worker scheduler beat agent client proxy daemon migrate upgrade update install \
    build init setup check health healthz healthy ready readyz live livez ping status backup restore \
    clean cleanup wait watch list create delete apply reload config data main default application app \
    localhost infinity hello world example true production shell entrypoint manage first second old new \
    kubernetes junit ecdhe dhe hmac chacha20 poly1305 javax ssl trust store keystore truststore blue green left right one two three small large fast slow dark light string integer boolean object \
    array number items type value name nodejs cron batch queue metrics logs frontend backend";

/// Servers, after which their passwords are named.
const SERVERS: &str = "redis valkey postgres postgresql pgsql mysql mariadb mongo mongodb sqlite neo4j \
    kafka rabbitmq amqp minio memcached elastic keycloak grafana";

const UNITS: &str = "ns us ms s m h d w y sec secs second seconds min mins minute minutes hour hours \
    day days week weeks month months year years b k g t kb mb gb tb ki mi gi ti kib mib gib x z rc";

type Words = LazyLock<IndexSet<&'static str>>;

static SETTING_WORDS: Words = LazyLock::new(|| SETTINGS.split(' ').collect());
static OTHER_WORDS: Words = LazyLock::new(|| OTHERS.split(' ').chain(SERVERS.split(' ')).collect());

pub(super) fn is_setting(word: &str) -> bool {
    SETTING_WORDS.contains(&*word.to_ascii_lowercase())
}

pub(super) fn is_harmless(word: &str) -> bool {
    is_setting(word) || OTHER_WORDS.contains(&*word.to_ascii_lowercase())
}

pub(super) fn is_server(word: &str) -> bool {
    is_among(SERVERS, word)
}

pub(super) fn is_unit(word: &str) -> bool {
    is_among(UNITS, word)
}
