//! What can be typed for a number.

/// Longer text is no number that anyone typed.
const MAX_LENGTH: usize = 200;

/// Takes `1.5`, `1,5`, a typeset minus, a sum such as `16*3+8`, and an angle as `45°` or `45deg`.
pub fn evaluate(text: &str) -> Option<f64> {
    let text = text.replace(char::is_whitespace, "").replace('\u{2212}', "-").replace(',', ".");
    let degrees = text.strip_suffix('°').or(text.strip_suffix("deg"));
    let number = expression(degrees.unwrap_or(&text)).filter(|number| number.is_finite())?;
    Some(if degrees.is_some() { number.to_radians() } else { number })
}

/// Splits at the operator that is done last. A sign that follows no digit belongs to its number.
fn expression(text: &str) -> Option<f64> {
    let follows_digit =
        |at: &usize| text[..*at].ends_with(|c: char| c.is_ascii_digit() || c == '.');
    let last_of = |operators| text.rmatch_indices(operators).map(|(at, _)| at).find(follows_digit);
    let Some(at) = last_of(['+', '-']).or(last_of(['*', '/'])).filter(|_| text.len() <= MAX_LENGTH)
    else {
        return text.parse().ok();
    };
    let (left, right) = (expression(&text[..at])?, expression(&text[at + 1..])?);
    Some(match &text[at..=at] {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        _ => left / right,
    })
}

#[cfg(test)]
mod tests {
    use super::evaluate;

    #[test]
    fn sums_go_left_to_right_and_products_first() {
        for (text, number) in [
            ("10-2-3", 5.0),
            ("2+3*-4", -10.0),
            ("-8/2/2", -2.0),
            ("1e-3", 0.001),
            ("\u{2212}1,5", -1.5),
        ] {
            assert_eq!(evaluate(text), Some(number), "{text}");
        }
        for text in ["", "16*", "1/0", "NaN", "é-1"] {
            assert_eq!(evaluate(text), None, "{text}");
        }
    }
}
