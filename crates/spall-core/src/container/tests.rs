use super::*;

const NOTE: Format = Format { name: "note", magic: *b"NOTE", version: 2 };

fn sample() -> Vec<u8> {
    NOTE.write(|body| {
        body.section(*b"SKIP", |section| section.pod(7u64));
        body.section(*b"MAIN", |section| {
            [0, 127, 128, u32::MAX].into_iter().for_each(|value| section.varint(value));
            section.string("señor");
            section.list(&[1u16, 2, 3]);
            section.pod([0.5, -2.0]);
        });
    })
}

fn code_of(file: &[u8]) -> &'static str {
    NOTE.open(file).map_or_else(|error| error.code(), |_| "opened")
}

#[test]
fn what_is_written_is_read_back() -> Result<()> {
    let file = sample();
    let body = NOTE.open(&file)?;
    assert!(body.section(*b"NONE")?.is_none());
    let mut main = body.section(*b"MAIN")?.unwrap();
    assert_eq!([main.varint()?, main.varint()?, main.varint()?, main.varint()?], [0, 127, 128, u32::MAX]);
    assert_eq!(main.string()?, "señor");
    assert_eq!(main.list::<u16>()?, [1, 2, 3]);
    assert!({ main }.floats::<[f64; 2]>(1.0).is_err());
    assert!(main.finish().is_err());
    assert_eq!(main.floats::<[f64; 2]>(2.0)?, [0.5, -2.0]);
    main.finish()
}

#[test]
fn each_fault_has_its_own_code() {
    let file = sample();
    for length in 0..file.len() {
        assert_eq!(code_of(&file[..length]), "file/cut-off");
    }
    for at in CHECKSUM_AT..file.len() {
        let mut flipped = file.clone();
        flipped[at] ^= 1;
        assert_eq!(code_of(&flipped), "file/damaged");
    }
    assert_eq!(code_of(&[&file[..], &[0]].concat()), "file/damaged");
    assert_eq!(code_of(b"<!doctype html><title>Not found</title>"), "file/unrecognized");
    assert_eq!(code_of(&Format { version: 3, ..NOTE }.write(|_| {})), "file/newer");
    assert_eq!(code_of(&Format { version: 1, ..NOTE }.write(|_| {})), "opened");
}

#[test]
fn a_count_cannot_promise_more_than_the_file_holds() -> Result<()> {
    let file = NOTE.write(|body| body.varint(u32::MAX));
    assert_eq!(NOTE.open(&file)?.list::<u64>().map_err(|error| error.code()), Err("file/malformed"));
    Ok(())
}
