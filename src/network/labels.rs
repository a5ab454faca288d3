//! Names and attributes of nodes.

use super::Rows;
use serde::{Deserialize, Serialize};

/// What a labels file says of one layer's nodes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Labels {
    /// Each node's name, blank where the file gives none. Empty without a labels file.
    pub names: Vec<String>,
    /// The file's other columns.
    pub attributes: Vec<Attribute>,
}

/// A property that sorts nodes into groups, such as genre or party.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    /// The column's name.
    pub name: String,
    /// The distinct values.
    pub values: Vec<String>,
    /// Each node's values, as positions in `values`. A node may have none, or several.
    pub of_node: Rows<u32>,
}
