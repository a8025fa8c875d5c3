//! Pronounceable names: consonants and vowels take turns.

use super::Stream;

const OPENINGS: &[&str] = &[
    "", "", "b", "br", "c", "d", "dr", "h", "j", "k", "l", "m", "n", "p", "r", "s", "sh", "t",
    "th", "tr", "v", "y", "z",
];
const VOWELS: &[&str] = &["a", "a", "a", "e", "e", "e", "i", "i", "o", "o", "u"];
const LINKS: &[&str] = &[
    "d", "l", "l", "ld", "lm", "lv", "m", "n", "n", "nd", "r", "r", "rd", "rn", "rv", "s", "sh",
    "sk", "st", "t", "th", "v", "z",
];
const ENDINGS: &[&str] = &[
    "a", "a", "ae", "ar", "ara", "e", "ea", "el", "en", "eth", "ia", "ine", "ion", "ir", "is", "o",
    "on", "or", "os", "une",
];

/// The words of `tests/data/rude-words.txt` that the tables above can spell.
const RUDE: &str = "amador anal anita anus aso balen bander barom bastard belino bite boner bordel \
    bosta burat burdel busone comer cona cono corno cornuto culo cumet dildo dodel drol harami helvete \
    hitosti hure kamine kanen kunda kurva kusi kusta kutas loda lodu lolita luder lund maldito mama \
    merda merde merdoso molo mona mose muna nazi nude orina padulo palen pano paska pedale pede pedo \
    pele penis penoze peter pezon pina piru porn puta pute ramera randi reva satan semen shemale shit \
    shota skita sulin tavara tirare travesti tusan ulol vadia vitun vitusti vulva zizi";
/// A shorter word goes unnoticed inside a name.
const SHORTEST_NOTICED: usize = 4;

/// A capitalised name of two to four syllables. A rude one is drawn again.
pub(super) fn name(mut stream: Stream) -> String {
    let mut drawn = std::iter::repeat_with(|| draw(&mut stream));
    let mut name = drawn.find(|name| !is_rude(name)).expect("the draws never end");
    name[..1].make_ascii_uppercase();
    name
}

fn draw(stream: &mut Stream) -> String {
    let mut name = stream.pick(OPENINGS).to_string();
    for _ in 0..if stream.chance(0.45) { 2 } else { 1 } {
        name += *stream.pick(VOWELS);
        name += *stream.pick(LINKS);
    }
    name + *stream.pick(ENDINGS)
}

fn is_rude(name: &str) -> bool {
    RUDE.split(' ').any(|word| shows(name, word))
}

fn shows(name: &str, word: &str) -> bool {
    name == word || (word.len() >= SHORTEST_NOTICED && name.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::universe::{Encounter, Seed};

    const PUBLISHED: &str = include_str!("../../tests/data/rude-words.txt");
    const LONG_NAME: [&[&str]; 6] = [OPENINGS, VOWELS, LINKS, VOWELS, LINKS, ENDINGS];
    const SHORT_NAME: [&[&str]; 4] = [OPENINGS, VOWELS, LINKS, ENDINGS];

    /// Whether `piece`, and then a piece from each of `tables`, can start with `word`.
    fn leads(piece: &str, tables: &[&[&str]], word: &str) -> bool {
        let goes_on = |rest| tables[0].iter().any(|next| leads(next, &tables[1..], rest));
        piece.starts_with(word)
            || (!tables.is_empty() && word.strip_prefix(piece).is_some_and(goes_on))
    }

    fn can_hold(tables: &[&[&str]], word: &str) -> bool {
        (0..tables.len()).any(|first| {
            let mut ends = tables[first].iter().flat_map(|it| (0..it.len()).map(|cut| &it[cut..]));
            ends.any(|end| leads(end, &tables[first + 1..], word))
        })
    }

    /// Whether a word of three letters or fewer is a whole name.
    fn is_name(word: &str) -> bool {
        let has = |(at, table): (usize, &[&str])| table.contains(&&word[at..=at]);
        word.len() == 3 && [VOWELS, LINKS, ENDINGS].into_iter().enumerate().all(has)
    }

    #[test]
    fn no_name_of_any_trip_can_show_a_word_of_the_published_list() {
        let can_spell = |word: &&str| match word.len() < SHORTEST_NOTICED {
            true => is_name(word),
            false => can_hold(&LONG_NAME, word) || can_hold(&SHORT_NAME, word),
        };
        let spellable = Vec::from_iter(PUBLISHED.lines().filter(can_spell));
        assert!(spellable.contains(&"dildo") && spellable.contains(&"aso"), "{spellable:?}");
        assert_eq!(spellable.into_iter().find(|word| !is_rude(word)), None);
    }

    #[test]
    fn only_rude_names_have_changed_since_the_first_release() {
        let released = include_str!("../../tests/data/0.1.0/names.txt").split_whitespace();
        let mut changed = Vec::new();
        for (leg, then) in (0..).zip(released) {
            let lower = then.to_lowercase();
            let was_rude = PUBLISHED.lines().any(|word| shows(&lower, word));
            assert_eq!(Encounter::new(Seed(0x5eed), leg).name != then, was_rude, "{then}");
            changed.extend(was_rude.then_some(leg));
        }
        assert!(changed.contains(&1033) && changed.contains(&2368) && changed.len() < 40);
    }
}
