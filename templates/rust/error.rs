use std::fmt;

use crate::gate::NotProvided;

/// The result of a call to the host, or of a step of the mod.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. Each `slot` is the slot's name in the header.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    /// The host lacks the slot, and was not called.
    NotProvided(NotProvided),
    /// The host did not carry the call out.
    Refused { slot: &'static str },
    /// The host could not answer the question.
    NoAnswer { slot: &'static str },
    /// The host answered with a failing status, and perhaps with text.
    Status {
        slot: &'static str,
        code: i64,
        name: Option<&'static str>,
        text: String,
    },
    /// The call succeeded, and the host's text is not UTF-8.
    NotUtf8 { slot: &'static str, bytes: Vec<u8> },
    /// C cannot take an argument, so the host was not called.
    Invalid {
        slot: &'static str,
        problem: &'static str,
    },
    /// The load that this host or handle belongs to has ended.
    Unloaded { slot: &'static str },
    /// An error of the mod's own.
    Other(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Wraps an error or a message of the mod's own, so that a step can return it.
    pub fn other(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Other(error.into())
    }

    /// Whether the host answered with this status.
    pub fn is_status(&self, status: impl Into<i64>) -> bool {
        matches!(self, Self::Status { code, .. } if *code == status.into())
    }
}

impl From<NotProvided> for Error {
    #[inline]
    fn from(error: NotProvided) -> Self {
        Self::NotProvided(error)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::other(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotProvided(error) => error.fmt(f),
            Self::Refused { slot } => write!(f, "{slot}: the host refused"),
            Self::NoAnswer { slot } => write!(f, "{slot}: the host has no answer"),
            Self::Status {
                slot,
                code,
                name,
                text,
            } => {
                match name {
                    Some(name) => write!(f, "{slot}: status {name}")?,
                    None => write!(f, "{slot}: status {code}")?,
                }
                if text.is_empty() {
                    return Ok(());
                }
                write!(f, ": {text}")
            }
            Self::NotUtf8 { slot, .. } => write!(f, "{slot}: the host's text is not UTF-8"),
            Self::Invalid { slot, problem } => write!(f, "{slot}: invalid argument: {problem}"),
            Self::Unloaded { slot } => write!(f, "{slot}: the mod has been unloaded"),
            Self::Other(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
