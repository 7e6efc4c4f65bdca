//! How worn each of a list of things is, stored as runs, so that the size follows the damage and not the structure.

use super::Bond;
use crate::Result;
use crate::container::{Reader, Writer};

/// Steps from full health to none. Each fits in two bytes.
const GRADES: u32 = 1 << 14;
const MOST_EXACT: f64 = 1e300;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wear {
    None,
    Total,
    /// This many grades of health are gone.
    Graded(u32),
    /// The health that is left, or the hit points taken.
    Exact(f64),
}

fn grade_of(health: f64, full: f64) -> u32 {
    (((1.0 - health / full) * f64::from(GRADES) + 0.5) as u32).min(GRADES - 1)
}

fn health_at(grade: u32, full: f64) -> f64 {
    full * (1.0 - f64::from(grade) / f64::from(GRADES))
}

/// The nearest health that is stored as a grade. It is never 0.
pub fn to_grade(health: f64, full: f64) -> f64 {
    health_at(grade_of(health, full), full)
}

impl Wear {
    pub fn of(&Bond { health, full_health, .. }: &Bond) -> Self {
        let grade = grade_of(health, full_health);
        if health == full_health {
            Self::None
        } else if health == 0.0 {
            Self::Total
        } else if health == health_at(grade, full_health) {
            Self::Graded(grade)
        } else {
            Self::Exact(health)
        }
    }

    pub fn health(self, full: f64) -> f64 {
        match self {
            Self::None => full,
            Self::Total => 0.0,
            Self::Graded(grade) => health_at(grade, full),
            Self::Exact(health) => health,
        }
    }

    fn kind(self) -> usize {
        match self {
            Self::None => 0,
            Self::Total => 1,
            Self::Graded(_) => 2,
            Self::Exact(_) => 3,
        }
    }
}

pub fn write_runs(writer: &mut Writer, list: &[Wear]) {
    for run in list.chunk_by(|a, b| a.kind() == b.kind()) {
        writer.count((run.len() - 1) << 2 | run[0].kind());
        for &wear in run {
            match wear {
                Wear::Graded(grade) => writer.varint(grade),
                Wear::Exact(value) => writer.pod(value),
                _ => break,
            }
        }
    }
}

/// The caller vouches for `count`.
pub fn read_runs(reader: &mut Reader, count: usize) -> Result<Vec<Wear>> {
    let mut list = Vec::with_capacity(count);
    while list.len() < count {
        let head = reader.index(4 * (count - list.len()))?;
        for _ in 0..=head >> 2 {
            list.push(match head & 3 {
                0 => Wear::None,
                1 => Wear::Total,
                2 => Wear::Graded(reader.index(GRADES as usize)?),
                _ => {
                    let value: f64 = reader.floats(MOST_EXACT)?;
                    reader.check(value > 0.0, "damage").map(|()| Wear::Exact(value))?
                }
            });
        }
    }
    Ok(list)
}
