//! A service's `ports` and `expose`, and what is known of some port numbers.

use stackform_model::{names::last_step, network};
use stackform_yaml::IndexSet;

use super::{
    amounts::{Unit, amount},
    field::Field,
    text::{Text, UNKNOWN},
};
use crate::{
    Node,
    model::{self, Addresses, Amount, Entrance, Origin, Transport, Way},
};

const LONGEST_RANGE: i64 = 100;
const MOST_PORTS: usize = 1000;
const FORM: &str =
    "Compose needs a port from 1 to 65535 here, as in 8080:80 or 127.0.0.1:53:53/udp.";

/// By the last part of an image's name, the port that it listens on unless told otherwise.
/// PostgreSQL, MySQL, Redis, AMQP and SQL Server are as in Debian's `/etc/services` (netbase),
/// MongoDB as in its manual's "Default MongoDB Port", Cassandra and Elasticsearch as in
/// `docker-compose.yaml` of DataDog/dd-trace-go, and memcached and OpenSearch as in `modules/` of
/// testcontainers/testcontainers-go.
const STORES: [(&str, i64); 17] = [
    ("cassandra", 9042),
    ("postgres", 5432),
    ("postgresql", 5432),
    ("postgis", 5432),
    ("pgvector", 5432),
    ("timescaledb", 5432),
    ("mysql", 3306),
    ("mariadb", 3306),
    ("redis", 6379),
    ("valkey", 6379),
    ("mongo", 27017),
    ("mongodb", 27017),
    ("memcached", 11211),
    ("rabbitmq", 5672),
    ("elasticsearch", 9200),
    ("opensearch", 9200),
    ("azure-sql-edge", 1433),
];
/// More that are published for a developer's own tools. Kafka, Elasticsearch's transport and the
/// two of Node.js's debugger are as in docker/awesome-compose, the Docker daemon as in Nmap's
/// `nmap-services`, and Java's debugger as in `defaultJdwpPort` of GoogleContainerTools/skaffold.
const TOOL_PORTS: [i64; 6] = [9092, 9300, 9229, 9230, 2375, 5005];
/// Protocols other than plain HTTP. Those under 1024 are as in Debian's `/etc/services`.
const OTHER_PROTOCOLS: [i64; 23] = [
    21, 22, 25, 53, 110, 143, 389, 443, 445, 465, 587, 636, 853, 993, 995,
    1025, // SMTP: `modules/mailpit` of testcontainers/testcontainers-go
    2222, // SSH: the Dockerfile of linuxserver/docker-openssh-server
    5044, // Logstash: `elasticsearch-logstash-kibana` of docker/awesome-compose
    1883, 8883, 8443, 9443, 25565, // MQTT, HTTPS and Minecraft: Nmap's `nmap-services`
];

pub struct Port {
    at: Node,
    /// In the container.
    pub number: Amount,
    pub transport: Transport,
    /// `http`, `grpc` and the like, where the file says.
    application: Option<String>,
    pub reach: Reach,
    /// The file asks for a load balancer, and not only for a port of the host.
    pub is_balanced: bool,
}

pub enum Reach {
    /// Other services only.
    Exposed,
    /// The file does not list it, and this is why it is needed.
    Inferred(String),
    /// Published, and this is why the design does not open it.
    Private(String),
    /// Published, and the design routes requests to it instead.
    Routed,
    /// Published on every address of the host, under this port.
    Public(Amount),
}

impl Port {
    pub fn inferred(at: &Node, number: Amount, why: String) -> Self {
        let reach = Reach::Inferred(why);
        Self {
            at: at.clone(),
            number,
            transport: Transport::Tcp,
            application: None,
            reach,
            is_balanced: false,
        }
    }

    fn is_public(&self) -> bool {
        matches!(self.reach, Reach::Public(_))
    }

    pub fn key(&self) -> (Result<i64, Option<String>>, Transport) {
        (self.number.key(), self.transport)
    }

    fn may_be_http(&self) -> bool {
        self.application.as_deref().map_or_else(
            || {
                !self
                    .number
                    .value
                    .is_some_and(|one| OTHER_PROTOCOLS.contains(&one) || is_backend(one))
            },
            |application| matches!(application, "http" | "http2" | "grpc"),
        )
    }

    pub fn close(&mut self, why: &str) {
        if self.is_public() {
            self.reach = Reach::Private(why.to_owned());
        }
    }

    pub fn entrance(&self) -> Option<Entrance> {
        let Reach::Public(published) = &self.reach else { return None };
        let way = if self.is_balanced { Way::LoadBalancer } else { Way::Machine };
        Some(Entrance {
            origin: Origin::new(&self.at),
            port: self.number.clone(),
            transport: self.transport,
            is_web: self.transport == Transport::Tcp && self.may_be_http(),
            way: way(published.clone()),
            from: Addresses::everyone(),
        })
    }

    pub fn into_model(self) -> model::Port {
        let Self { at, number, transport, application, reach, .. } = self;
        let mut origin = Origin::new(&at);
        match reach {
            Reach::Exposed if at.text() == number.value.map(|own| own.to_string()) => {}
            Reach::Exposed => origin.remark("It is among the container's ports."),
            Reach::Inferred(why) => origin = Origin::assumed(&at, why),
            Reach::Private(why) => {
                origin.remark_important(format!("{why} This port is for other services only."))
            }
            Reach::Routed => origin.remark_important(
                "It is not published by itself: the service's kompose labels route requests to it.",
            ),
            // Its entrance speaks for it.
            Reach::Public(_) => origin = Origin::silent(&at),
        }
        model::Port { origin, number, transport, application }
    }
}

fn is_backend(port: i64) -> bool {
    STORES.iter().any(|(_, own)| *own == port) || TOOL_PORTS.contains(&port)
}

/// `postgres` for `docker.io/library/postgres:17`.
pub(crate) fn image_name(image: &str) -> &str {
    let without_digest = image.split_once('@').map_or(image, |(name, _)| name);
    let last = last_step(without_digest);
    last.split_once(':').map_or(last, |(name, _)| name)
}

pub(crate) fn usual_port(image: &str) -> Option<i64> {
    STORES.iter().find(|(name, _)| *name == image_name(image)).map(|(_, port)| *port)
}

/// Public ports come first, and each number and protocol once.
pub fn read(service: &Field) -> Vec<Port> {
    let mut ports = Vec::new();
    for (key, is_published) in [("ports", true), ("expose", false)] {
        for item in service.items_of(key) {
            match mapping(item).ports(item, is_published) {
                Ok(_) if ports.len() >= MOST_PORTS => item
                    .drop_with_warning("The service has 1,000 ports already, which is the limit."),
                Ok(more) => ports.extend(more),
                Err(reason) => item.drop_with_warning(reason),
            }
        }
    }
    ports.sort_by_cached_key(|port| !port.is_public());
    let mut seen = IndexSet::default();
    ports.retain(|port| {
        let is_new = seen.insert(port.key());
        if !is_new {
            port.at.leave_out_unless_used("The container's port is listed already.");
        }
        is_new
    });
    ports
}

#[derive(Default)]
struct Mapping {
    address: Text,
    published: Text,
    target: Text,
    protocol: String,
    application: Option<String>,
    /// What stands before the target may hold an address.
    is_unsure: bool,
}

fn mapping(item: &Field) -> Mapping {
    let mut mapping = Mapping::default();
    let Some(text) = item.text() else {
        item.leave_out_all_but(&["target", "published", "host_ip", "protocol", "app_protocol"]);
        let part = |key| item.get(key).and_then(Field::text).cloned().unwrap_or_default();
        return Mapping {
            address: part("host_ip"),
            published: part("published"),
            target: part("target"),
            protocol: item.fixed_at("protocol").unwrap_or_default(),
            application: item.fixed_at("app_protocol"),
            is_unsure: false,
        };
    };
    let (numbers, protocol) = text.rsplit_once('/').unwrap_or((text.clone(), Text::default()));
    let (host, target) = numbers.rsplit_once(':').unwrap_or((Text::default(), numbers.clone()));
    mapping.is_unsure = host.known().is_none() || host.is_empty() && target.known().is_none();
    (mapping.address, mapping.published) = host.rsplit_once(':').unwrap_or((Text::default(), host));
    mapping.is_unsure &= mapping.address.is_empty();
    mapping.protocol = item.settle(&protocol);
    mapping.target = target;
    let parts = [&mapping.address, &mapping.published, &mapping.target, &protocol];
    if parts.iter().flat_map(|part| part.variables()).count() < text.variables().count() {
        item.at.assume("A variable that holds several parts of the mapping is written out.");
    }
    mapping
}

impl Mapping {
    fn ports(self, item: &Field, is_published: bool) -> Result<Vec<Port>, &'static str> {
        let mut application = self.application.clone();
        let transport = match self.protocol.to_lowercase().as_str() {
            "" => Transport::Tcp,
            // A platform's own tool may take these in the protocol's place.
            own @ ("http" | "http2" | "grpc") => {
                application = Some(own.to_owned());
                Transport::Tcp
            }
            other => Transport::parse(other)
                .ok_or("Compose needs the protocol tcp, udp or sctp here.")?,
        };
        let targets = numbers(item, &self.target)?;
        let is_any = matches!(self.published.sketch().as_str(), "" | "0");
        let published = if is_any { Vec::new() } else { numbers(item, &self.published)? };
        if targets.len() > 1 && !is_any && published.len() != targets.len() {
            return Err("Compose needs the two ranges to be equally long.");
        }
        let why_private = self.why_private(item);
        let ports = targets.into_iter().enumerate().map(|(position, number)| {
            let reach = match &why_private {
                _ if !is_published => Reach::Exposed,
                Some(why) => Reach::Private(why.clone()),
                None if number.value.is_some_and(is_backend) => Reach::Private(
                    "It is the port of a data store or a debugger, so it is not opened to the internet."
                        .to_owned(),
                ),
                None => Reach::Public(published.get(position).unwrap_or(&number).clone()),
            };
            let application = application.clone();
            Port { at: item.at.clone(), number, transport, application, reach, is_balanced: false }
        });
        Ok(ports.collect())
    }

    fn why_private(&self, item: &Field) -> Option<String> {
        if self.is_unsure || self.address.sketch().contains(UNKNOWN) {
            let why = "A variable with no value may limit it to one of the host's addresses, so it \
                stays private until you import with your .env file.";
            return Some(why.to_owned());
        }
        let written = item.settle(&self.address);
        let written = written.trim_matches(['[', ']']);
        let is_everywhere = network::address(written).is_some_and(|one| one.is_unspecified());
        (!written.is_empty() && !is_everywhere)
            .then(|| format!("It was published only on {written}, so it stays private."))
    }
}

/// One port, or those of a range.
fn numbers(item: &Field, text: &Text) -> Result<Vec<Amount>, &'static str> {
    let is_port = |number: &i64| (1..=65535).contains(number);
    if !text.sketch().contains('-') {
        let one = amount(item, text, Unit::Count);
        return Ok(vec![one.filter(|one| one.value.iter().all(is_port)).ok_or(FORM)?]);
    }
    let range = item.settle(text);
    let mut ends = range.splitn(2, '-').map(|end| end.parse().ok().filter(is_port));
    let (first, last) = ends.next().flatten().zip(ends.next().flatten()).ok_or(FORM)?;
    match last - first {
        ..0 => Err(FORM),
        0..LONGEST_RANGE => Ok((first..=last).map(Amount::fixed).collect()),
        _ => Err("Ports have to be listed one by one, and this range is too long for that."),
    }
}
