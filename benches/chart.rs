//! Draws ratios as bars on a logarithmic scale, in SVG.

const PEERS: [(&str, &str); 2] = [
    ("against pathfinding", "#2a6fbb"),
    ("against a hand-written loop", "#d9822b"),
];

/// Where a ratio lies across the page.
fn x(ratio: f64) -> f64 {
    270.0 + 55.0 * ratio.log2()
}

/// Each row has a name, and a ratio for each of the peers.
pub fn draw(rows: &[(&str, [Option<f64>; 2])]) -> String {
    let height = 40 + 28 * rows.len();
    let even = x(1.0);
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="740" height="{height}" font-family="sans-serif" font-size="11">"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.into(),
        r#"<text x="8" y="18">Times as fast</text>"#.into(),
        format!(r#"<path d="M{even} 28V{height}" stroke="gray"/>"#),
    ];
    for ((peer, colour), left) in PEERS.iter().zip([280, 420]) {
        parts.push(format!(
            r#"<text x="{left}" y="18" fill="{colour}">■ {peer}</text>"#
        ));
    }
    for ((name, ratios), top) in rows.iter().zip((34..).step_by(28)) {
        parts.push(format!(r#"<text x="8" y="{}">{name}</text>"#, top + 15));
        for ((&ratio, (_, colour)), y) in ratios.iter().zip(PEERS).zip([top, top + 11]) {
            let Some(end) = ratio.map(x) else { continue };
            parts.push(format!(
                r#"<path d="M{even} {y}H{end:.0}v10H{even}z" fill="{colour}"/>"#
            ));
            parts.push(format!(
                r#"<text x="{:.0}" y="{}">{}</text>"#,
                end.max(even) + 4.0,
                y + 9,
                super::show(ratio)
            ));
        }
    }
    parts.join("\n") + "\n</svg>\n"
}
