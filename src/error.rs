//! The one error type: what went wrong, where, and what would settle it.

use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A result whose error is [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum ErrorKind {
    /// The file is not a table of ratings.
    Input,
    /// The file can be read in more than one way, and the user must choose.
    Question,
    /// A setting is invalid, or does not suit the data.
    Setting,
    /// The job is past a stated limit.
    Limit,
    /// A computation or a worker failed.
    Failure,
}

/// One answer to a question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Choice {
    /// The answer in plain words.
    pub label: String,
    /// The settings that give this answer, as a JSON merge patch (RFC 7396).
    #[cfg_attr(feature = "wasm", tsify(type = "Record<string, unknown>"))]
    pub patch: serde_json::Value,
}

/// Why a request was refused or failed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "Problem"))]
pub struct Error {
    /// The broad cause.
    pub kind: ErrorKind,
    /// The cause in plain words, with the offending text. It names no setting.
    pub message: String,
    /// The line of the file, from 1.
    pub line: Option<u64>,
    /// Which settings would settle it, with each one's name between backticks.
    pub hint: Option<String>,
    /// The same as answers to choose from.
    pub choices: Vec<Choice>,
    #[serde(skip)]
    pub(crate) cause: Cause,
}

/// The error behind one of ours. The message already tells of it, so it plays no part in equality.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cause(Option<Arc<dyn std::error::Error + Send + Sync>>);

impl PartialEq for Cause {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Error {
    /// An error with no line, hint or choices.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            line: None,
            hint: None,
            choices: Vec::new(),
            cause: Cause::default(),
        }
    }

    pub(crate) fn setting(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Setting, message)
    }

    /// Names the line of the file.
    pub fn at_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Says which settings would settle it.
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Keeps the error behind this one, as its [`source`](std::error::Error::source).
    pub fn with_cause(self, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self { cause: Cause(Some(cause.into().into())), ..self }
    }

    /// Adds an answer.
    pub fn with_choice(mut self, label: impl Into<String>, patch: serde_json::Value) -> Self {
        self.choices.push(Choice { label: label.into(), patch });
        self
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " {hint}"))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.cause.0.as_deref()?)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Failure, error.to_string()).with_cause(error)
    }
}
