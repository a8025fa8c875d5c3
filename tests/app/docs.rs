//! The verification map cites only what exists.

use std::fs;

#[test]
fn every_file_and_test_that_the_verification_map_cites_exists() {
    let mut cited = 0;
    for row in fs::read_to_string("docs/verification.md")
        .unwrap()
        .lines()
        .filter(|line| line.starts_with('|'))
    {
        let mut quoted = row.split('`').skip(1).step_by(2);
        let Some(file) = quoted.next() else { continue };
        let source = fs::read_to_string(file).expect(file);
        for title in quoted {
            let forms = [format!("fn {title}("), format!("{title}\", "), format!("{title}`, ")];
            assert!(forms.iter().any(|form| source.contains(form)), "{file} has no test {title:?}");
            cited += 1;
        }
    }
    assert!(cited > 50, "{cited}");
}
