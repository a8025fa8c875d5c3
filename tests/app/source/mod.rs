//! Tests that read the source and the docs. They need no GPU.

mod docs;
