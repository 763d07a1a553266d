//! A container's health checks.

use super::Cursor;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProbeKind {
    Readiness,
    Liveness,
    Startup,
}

impl ProbeKind {
    pub const ALL: [Self; 3] = [Self::Readiness, Self::Liveness, Self::Startup];

    pub fn key(self) -> &'static str {
        match self {
            Self::Readiness => "readinessProbe",
            Self::Liveness => "livenessProbe",
            Self::Startup => "startupProbe",
        }
    }

    pub fn of_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.key() == key)
    }
}

/// How a probe checks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handler {
    Http,
    Tcp,
    Grpc,
    Exec,
}

impl Handler {
    pub const ALL: [Self; 4] = [Self::Http, Self::Tcp, Self::Grpc, Self::Exec];

    pub fn key(self) -> &'static str {
        match self {
            Self::Http => "httpGet",
            Self::Tcp => "tcpSocket",
            Self::Grpc => "grpc",
            Self::Exec => "exec",
        }
    }
}

/// A probe's times, in seconds, and its counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    InitialDelay,
    Period,
    Timeout,
    FailureThreshold,
    SuccessThreshold,
}

impl Timing {
    pub const ALL: [Self; 5] = [
        Self::InitialDelay,
        Self::Period,
        Self::Timeout,
        Self::FailureThreshold,
        Self::SuccessThreshold,
    ];

    pub fn key(self) -> &'static str {
        match self {
            Self::InitialDelay => "initialDelaySeconds",
            Self::Period => "periodSeconds",
            Self::Timeout => "timeoutSeconds",
            Self::FailureThreshold => "failureThreshold",
            Self::SuccessThreshold => "successThreshold",
        }
    }

    /// The API server's (kubernetes/kubernetes, pkg/apis/core/v1/defaults.go).
    pub fn default(self) -> i64 {
        match self {
            Self::InitialDelay => 0,
            Self::Period => 10,
            Self::FailureThreshold => 3,
            Self::Timeout | Self::SuccessThreshold => 1,
        }
    }
}

#[derive(Clone)]
pub struct Probe<C> {
    pub kind: ProbeKind,
    field: C,
}

derefs_to!(Probe.field);

impl<C: Cursor> Probe<C> {
    pub fn new(kind: ProbeKind, field: C) -> Self {
        Self { kind, field }
    }

    /// The first that it has, with its settings. The server takes only one.
    pub fn handler(&self) -> Option<(Handler, C)> {
        let mut all = Handler::ALL.into_iter().map(|one| (one, self.field.key(one.key())));
        all.find(|(_, settings)| !settings.is_unset())
    }

    /// The port of that handler, whether or not it is the one in use. A command has none.
    pub fn port(&self, handler: Handler) -> Option<C> {
        (handler != Handler::Exec).then(|| self.field.key(handler.key()).key("port"))
    }

    pub fn timing(&self, timing: Timing) -> C {
        self.field.key(timing.key())
    }

    /// What the server goes on with: for zero too, that is the default.
    pub fn effective(&self, timing: Timing) -> Option<i64> {
        let own = self.timing(timing);
        if own.is_unset() { Some(timing.default()) } else { own.integer() }
    }
}
