//! What a name says of its value, by its words wherever they stand.

use std::sync::LazyLock;

use stackform_yaml::IndexMap;

use super::vocabulary;

/// In order, from the surest that the value is no secret to the surest that it is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Meaning {
    /// Harmless however random: `GIT_COMMIT`, `CLIENT_ID`, `PUBLIC_KEY`.
    Public,
    /// Harmless unless it is random: `LOG_LEVEL`, `PASSWORD_FILE`.
    Setting,
    /// Harmless if it is plain words, and else a secret: `CACHE_KEY`, `PULL_SECRET`.
    Label,
    /// The name does not tell. It is a secret if it is random.
    Neutral,
    /// A secret unless it is a word or two: `SESSION_COOKIE`, `STRIPE_KEY`.
    Maybe,
    /// A secret unless it is evidently a setting: `REDIS_AUTH`, `PASSWORD_ADMIN`.
    Likely,
    /// A secret unless it is a switch, a path or a placeholder: `DB_PASSWORD`.
    Secret,
    /// No name says this: a schema, `secret: true` or `fn::secret` does.
    Declared,
}

#[derive(Clone, Copy, PartialEq)]
enum Word {
    /// Names a secret.
    Secret,
    /// Names a secret as the last word, and other things elsewhere.
    Token,
    Key,
    /// Sometimes names a secret.
    Weak,
    /// After a secret's word, tells which copy or form of the secret it is.
    Variant,
    /// Says that the value identifies something, and opens nothing.
    Identifier,
    /// After a secret's word, says that the value is about the secret.
    About,
    /// Says what kind of setting the value is.
    Topic,
    /// Before a secret's word, says that the value switches or limits it.
    Switch,
}

const WORDS: [(Word, &str); 9] = [
    (
        Word::Secret,
        "password passwords passwd pasword passwrd passowrd psw pswd passphrase passcode secret \
         secrets credential credentials creds apikey apikeys authorization htpasswd requirepass \
         masterauth psk mnemonic dockerconfigjson dockercfg kubeconfig senha contrasena passwort \
         kennwort wachtwoord motdepasse passe mdp contrasenia contrasenya secrete \
         haslo heslo jelszo losenord passord parol parola salasana sifre sifresi sandi passw passphr \
         pword pwrd psswd pwwd lozinka adgangskode mima setcookie sshpass",
    ),
    (Word::Token, "pass pw pwd token tokens salt pepper pat bearer pin puk codes"),
    (Word::Key, "key keys"),
    (
        Word::Weak,
        "auth basicauth cookie seed signature sig hmac jwt license licence otp totp cred sas \
         encryption nonce iv login tok sk pk code phrase community logon",
    ),
    (
        Word::Variant,
        "hash hashed base b hex value plain plaintext raw json data string current previous old new \
         next primary secondary ro rw prod production staging dev test live line readonly readwrite backup admin root v pem sha md",
    ),
    (
        Word::Identifier,
        "id ids uid uuid guid gid sid arn sha commit revision rev digest checksum fingerprint \
         fingerprints thumbprint etag version release build ref tag sri integrity serial \
         cert certs certificate certificates crt ca pubkey publickey sitekey publishable public pub \
         identifier tenant zone account project subscription organization org address wallet \
         contract namespace bucket tenancy fsid number cid aaguid price sheet spreadsheet workspace voice guild distribution extension fpr keygrip pool run peer pixel measurement dn record alphabet characters chars head identity src ami kid clientid appid recipient recipients verification",
    ),
    (
        Word::About,
        "file files filename path paths dir directory folder location name names length len size \
         bits bytes min max minimum maximum ttl timeout expiry expires expire expiration lifetime \
         lifespan age duration validity interval period window leeway skew seconds secs sec ms \
         minutes mins hours days enabled enable disabled required optional type types kind \
         algorithm algorithms algo alg method methods mode scheme schemes format encoding policy \
         strength complexity rounds iterations cost count limit attempts retries history regex \
         pattern prefix suffix separator delimiter header headers field fields param parameter \
         claim claims attribute attr column table url urls uri uris endpoint endpoints issuer \
         audience scope scopes provider providers backend backends engine driver store storage \
         manager source strategy class encoder hasher command cmd script template subject label \
         text message title hint placeholder domain domains secure samesite httponly rotation \
         alias mount var variable volume usage helper plugin mechanism protocol realm route page \
         hashing validators validator validation entropy threshold score \
         decimals precision permissions converter serializer deserializer generator resolver \
         handler factory callback redirect filter rules rule check checks checking broker cache \
         port args kwargs params options opts flags config settings usages space mask sep \
         query labels hashers curve exchange attributes filters facility description contact docs prompt selector wordlist symbol banner help link agent map icon logo style \
         sh bash py js ts rb php lua pl sql html css tpl tmpl",
    ),
    (
        Word::Topic,
        "level env environment stage profile profiles region regions host hosts hostname server \
         servers addr port ports user username users group groups role roles db database dbname \
         schema queue queues topic topics channel index collection cluster service image \
         repository repo registry branch locale locales lang language tz timezone currency country \
         theme color email from sender origin origins adapter dialect connection client model \
         description workers threads concurrency replicas memory cpu charset collation opts \
         options flags features modules plugins extensions network subnet vpc cidr ip instance \
         tier plan owner team app application component cipher aud grants listeners aliases parameters fallback vault ciphers authentication layout derivation reporter keywords dsn subnets keymap \
         tokenizer dataset variant flavor guard preset chain category categories binding patch hotkey exporter sampler executor \
         transport sslmode compression schedule cron home root workdir target style acl action \
         effect runtime platform arch os family sku status state view stream exchange vhost",
    ),
    (
        Word::Switch,
        "allow allowed use require no skip disable show hide ask prompt force enforce has is \
         generate without",
    ),
];

/// Words that are often written with no gap after another word, as in `DBPASS`.
const ENDINGS: [(&str, Word); 23] = [
    ("password", Word::Secret),
    ("passwd", Word::Secret),
    ("passphrase", Word::Secret),
    ("secret", Word::Secret),
    ("token", Word::Token),
    ("pass", Word::Token),
    ("pwd", Word::Token),
    ("pw", Word::Token),
    ("salt", Word::Token),
    ("key", Word::Key),
    ("name", Word::About),
    ("file", Word::About),
    ("path", Word::About),
    ("dir", Word::About),
    ("url", Word::About),
    ("mode", Word::About),
    ("command", Word::About),
    ("space", Word::Topic),
    ("host", Word::Topic),
    ("user", Word::Topic),
    ("level", Word::Topic),
    ("cipher", Word::Topic),
    ("hashseed", Word::Identifier),
];
/// English and programs' names that only end like one of those.
const ACCIDENTS: &str = "bypass compass surpass overpass lowpass highpass multipass askpass \
    oldpwd basalt monkey donkey turkey hockey jockey whiskey valkey hotkey misskey";

/// As the last word: the value is made of others, which may be anything.
const HOLDS_ANYTHING: &str =
    "args kwargs params options opts flags config settings command cmd script header headers";
/// Before `key`: it is a secret whatever else the name says.
const KEY_OPENS: &str = "secret private priv api encryption encrypt enc crypto signing sign master \
    license licence auth shared preshared hmac jwt security cipher app account";
/// Before `key`: it looks something up.
const KEY_LOOKS_UP: &str = "routing shard sharding sort primary foreign unique row \
    range label topology tag index lock limit map group lookup config storage \
    metadata annotation id name user username email field project state queue leader election \
    message record prefix taint node order search translation column table redis s bucket \
    flag feature space cursor registry page parent dependency \
    context trace log prop property attribute entity level time timestamp claim role roles host password token kms value";
/// Before `key`: it is an ID or a digest, however random.
const KEY_IS_PUBLIC: &str = "site anon cache file object idempotency dedup partition sheet document \
    gpg pgp";
/// Before `secret`: it names a Kubernetes Secret.
const SECRET_IS_NAMED: &str = "pull tls ssl cert certificate ca credentials password external from";

static TABLE: LazyLock<IndexMap<&str, Word>> = LazyLock::new(|| {
    // Of two lists with one word, the earlier has it.
    let lists = WORDS.iter().rev();
    lists.flat_map(|(kind, list)| list.split(' ').map(|word| (word, *kind))).collect()
});

/// Longer text is no name.
const LONGEST_NAME: usize = 200;

pub fn is_among(list: &str, word: &str) -> bool {
    list.as_bytes().split(|byte| *byte == b' ').any(|one| one.eq_ignore_ascii_case(word.as_bytes()))
}

/// A name's words without their digits, so that `password2` is a password.
pub(crate) fn words_of(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_alphabetic()).flat_map(stackform_model::casing::words)
}

fn classify(word: &str) -> Option<Word> {
    let mut buffer = [0; 32];
    let lower = buffer.get_mut(..word.len())?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    let lower = str::from_utf8(lower).ok()?;
    TABLE.get(lower).copied().or_else(|| {
        let (_, kind) = ENDINGS.iter().find(|(ending, _)| lower.ends_with(ending))?;
        (!is_among(ACCIDENTS, lower)).then_some(*kind)
    })
}

fn is_secretive(kind: Option<Word>) -> bool {
    matches!(kind, Some(Word::Secret | Word::Token | Word::Key | Word::Weak))
}

pub fn meaning(name: &str) -> Meaning {
    if name.len() > LONGEST_NAME {
        return Meaning::Neutral;
    }
    // The parts of a public JSON web key.
    if matches!(name, "x5c" | "x5t") {
        return Meaning::Public;
    }
    // Nearly every name has no secret's word, and is settled in this one pass.
    let (mut plain, mut previous) = (Meaning::Neutral, "");
    for word in words_of(name) {
        plain = match classify(word) {
            kind if is_secretive(kind) => return with_secrets_word(name),
            // Telegram's secret, or a user's password.
            _ if word.eq_ignore_ascii_case("hash")
                && is_among("api user admin root nt", previous) =>
            {
                Meaning::Likely
            }
            Some(Word::Variant) if is_among("hash sha md", word) => Meaning::Public,
            Some(Word::Identifier) => Meaning::Public,
            Some(Word::About | Word::Topic) if is_among(HOLDS_ANYTHING, word) => Meaning::Neutral,
            Some(Word::About | Word::Topic) => Meaning::Setting,
            Some(Word::Variant) => plain,
            // `CLIENT_ID_GITLAB`
            None if is_among("id", previous) => plain,
            // `BUILD_BOT` and `DB_ACCESS` are not what their first words say.
            _ => Meaning::Neutral,
        };
        previous = word;
    }
    // A front end's build puts these into the page.
    let is_published =
        ["NEXT_PUBLIC_", "EXPO_PUBLIC_", "NUXT_PUBLIC_"].iter().any(|one| name.starts_with(one));
    if is_published { Meaning::Public } else { plain }
}

fn with_secrets_word(name: &str) -> Meaning {
    let words: Vec<_> = words_of(name).map(|word| (word, classify(word))).collect();
    let strong =
        words.iter().rposition(|(_, kind)| is_secretive(*kind) && *kind != Some(Word::Weak));
    let position = strong.or_else(|| words.iter().rposition(|(_, kind)| is_secretive(*kind)));
    let Some((before, [(word, Some(kind)), after @ ..])) = position.map(|at| words.split_at(at))
    else {
        return Meaning::Neutral;
    };
    let has = |words: &[(&str, Option<Word>)], kind| words.iter().any(|one| one.1 == Some(kind));
    let says = |list| before.iter().any(|(word, _)| is_among(list, word));
    let previous = before.last().map_or("", |(word, _)| word);
    let last = after.iter().rev().find(|(_, kind)| *kind != Some(Word::Variant));
    match last {
        // Vault's AppRole has a secret of that name, and AWS a name.
        Some((id, _)) if is_among("secret", word) && is_among("id", id) => return Meaning::Label,
        Some((owner, _)) if is_among("account tenant project org release build", owner) => {}
        Some((_, Some(Word::Identifier))) => return Meaning::Public,
        Some((_, Some(Word::About))) => return Meaning::Setting,
        Some((_, Some(Word::Topic))) if *kind == Word::Weak => return Meaning::Setting,
        _ => {}
    }
    let is_public = says("public pub publishable") && !says("secret private");
    let own = match kind {
        Word::Key | Word::Token if is_public && (*kind == Word::Key || is_among("token", word)) => {
            Meaning::Public
        }
        Word::Key if is_among(KEY_IS_PUBLIC, previous) => Meaning::Public,
        Word::Key => of_key(word, previous, says("secret private encryption sensitive")),
        Word::Secret if is_among("secret secrets", word) && is_among(SECRET_IS_NAMED, previous) => {
            Meaning::Label
        }
        // nginx's `proxy_pass`.
        Word::Token if is_among("proxy fastcgi uwsgi grpc", previous) && before.len() == 1 => {
            Meaning::Likely
        }
        // A model's tokens are counted, and a browser's `credentials` is a mode.
        _ if is_among("tokens credentials secrets passwords pin codes", word) => Meaning::Likely,
        Word::Secret | Word::Token => Meaning::Secret,
        _ if is_among("random", previous) => Meaning::Public,
        _ if is_among("auth basicauth", word) && after.is_empty() => Meaning::Likely,
        _ if is_among("cookie", word) && is_among("erlang release", previous) => Meaning::Secret,
        _ => Meaning::Maybe,
    };
    let is_password = *kind != Word::Key && !is_among("token tokens apikey apikeys", word);
    let names_owner = words.iter().any(|(word, _)| is_owner(word));
    let at_most = match last {
        _ if has(after, Word::About) || has(after, Word::Identifier) => Meaning::Label,
        _ if says("existing max min maximum minimum num") => Meaning::Label,
        _ if before.last().is_some_and(|(_, kind)| *kind == Some(Word::Switch)) => Meaning::Maybe,
        Some((word, Some(Word::Topic))) if !is_password || !is_owner(word) => Meaning::Label,
        // `PASSWORD_DB` says whose it is. Any other word may say what is meant about it.
        Some(_) if is_among("passphrase", word) || is_password && names_owner => Meaning::Likely,
        Some(_) => Meaning::Maybe,
        None => Meaning::Secret,
    };
    own.min(at_most)
}

fn is_owner(word: &str) -> bool {
    is_among("db database user server host for smtp mail ftp ssh web ui sql", word)
        || vocabulary::is_server(word)
}

/// Whether config with this name, and no value to judge it by, is likely to be given a secret.
pub(crate) fn is_for_a_login(name: &str) -> bool {
    let words: Vec<_> = words_of(name).collect();
    match words[..] {
        [.., last] if is_among("key", last) => meaning(name) >= Meaning::Maybe,
        [.., last] if is_among("dsn webhook", last) => true,
        [.., kind, last] if is_among("url uri", last) => {
            is_among("database db webhook", kind) || vocabulary::is_server(kind)
        }
        [.., kind, last] => is_among("connection", kind) && is_among("string", last),
        _ => false,
    }
}

/// `word` is `key`, or has another word joined to its front.
fn of_key(word: &str, previous: &str, says_secret: bool) -> Meaning {
    let joined = word.get(..word.len().saturating_sub(3)).filter(|_| !is_among("key keys", word));
    match joined.unwrap_or(previous) {
        kind if is_among(KEY_OPENS, kind) => Meaning::Secret,
        kind if is_among("password token", kind) => Meaning::Label,
        kind if says_secret && is_among("access", kind) => Meaning::Secret,
        _ if says_secret => Meaning::Likely,
        "" => Meaning::Label,
        kind if is_among(KEY_LOOKS_UP, kind) => Meaning::Label,
        // A vendor's key is never plain words, and `ACCESS_KEY` is a user's name to S3 and its like.
        _ => Meaning::Maybe,
    }
}

/// The words of a name that tell whose secret it is: `db` of `DB_PASSWORD`, and `pg` of `PGPASS`.
pub fn subject_of(name: &str) -> Vec<String> {
    let subject = |word: &str| {
        let lower = word.to_ascii_lowercase();
        if !is_secretive(classify(word)) {
            return Some(lower);
        }
        let stem = ENDINGS.iter().find_map(|(ending, _)| lower.strip_suffix(ending))?;
        (!stem.is_empty()).then(|| stem.to_owned())
    };
    words_of(name).filter_map(subject).collect()
}
