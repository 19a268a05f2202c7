//! Scalar multiplication: one file per method.

pub mod booth;
pub mod booth_table;
pub mod buckets;
pub mod glv;
pub mod ladder;
pub mod montgomery;
pub mod multiples;
pub mod recode;
pub mod spread_table;
pub mod tau;
pub mod wnaf;
