use glam::{Vec3, Vec3Swizzles};
use spall_core::container::{HEADER_BYTES, seal};

use super::{Dirt, Splash};

const MAX: Vec3 = Vec3::new(2.25, 1.4, 0.9);
const MIN: Vec3 = Vec3::new(-2.25, 0.2, -0.9);
const MUD: Splash = Splash {
    point: Vec3::new(1.35, 0.0, 0.8),
    radius: 0.35,
    heading: Vec3::X,
    deposit: 0.25,
    wash: 0.0,
    look: [0.3, 0.2, 0.1, 1.0],
};

fn muddy() -> Dirt {
    let mut dirt = Dirt::new(MIN, MAX, false);
    dirt.splash(&MUD);
    dirt
}

#[test]
fn the_densest_place_gets_the_whole_deposit() {
    let most = muddy().nodes.iter().map(|node| node[super::AMOUNT]).max();
    assert_eq!(most, Some(16384));
}

#[test]
fn a_body_along_z_gets_the_same_dirt() {
    let mut turned = Dirt::new(MIN.zyx(), MAX.zyx(), true);
    turned.splash(&Splash { point: MUD.point.zyx(), heading: Vec3::Z, ..MUD });
    assert_eq!(turned.hash(), muddy().hash());
}

#[test]
fn enough_water_leaves_it_as_new() {
    let mut dirt = muddy();
    dirt.splash(&Splash { deposit: 0.0, wash: 10.0, ..MUD });
    assert_eq!(dirt, Dirt::new(MIN, MAX, false));
}

#[test]
fn a_file_of_any_other_length_is_refused_and_changes_nothing() {
    let (file, mut dirt) = (muddy().to_bytes(), Dirt::new(MIN, MAX, false));
    for length in (HEADER_BYTES..file.len() + 3).filter(|&length| length != file.len()) {
        let mut other = file.clone();
        other.resize(length, 0);
        seal(&mut other);
        assert!(dirt.restore(&other).is_err() && dirt.cover() == 0.0, "{length} bytes");
    }
    assert_eq!(dirt.restore(&file).map(|()| dirt), Ok(muddy()));
}
