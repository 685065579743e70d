//! Any text is a board or an error, and a board's own line, grid and link read back as it.

#![no_main]

use sudoku_hint::notation::{self, Options};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Changes to a packed link seldom leave it whole, so an object is packed here.
    if text.starts_with('{') {
        check(&format!("fpuzzles{}", lz_str::compress_to_base64(text)));
    }
    check(text);
});

fn check(text: &str) {
    let Ok(board) = notation::parse(text, &Options::default()) else {
        return;
    };
    let options = Options {
        layout: Some(board.layout().bare().clone()),
        symbols: None,
    };
    let read = |text: String| notation::parse(&text, &options).unwrap();
    assert_eq!(read(notation::to_line(&board)).digits(), board.digits());
    let drawn = read(notation::to_grid(&board));
    assert_eq!(drawn.digits(), board.digits());
    assert_eq!(drawn.layout(), board.layout());
    if board.layout().has_rules() {
        assert_eq!(
            read(notation::to_whole_line(&board)).layout(),
            board.layout()
        );
    }
    if let Ok(link) = notation::to_link(&board) {
        assert_eq!(read(link), board);
    }
}
