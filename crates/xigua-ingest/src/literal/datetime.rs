//! Dates and times, as milliseconds.

use chrono::{NaiveDate, NaiveTime};
use xigua_core::Notation;
use xigua_core::spelling::DayOrder;

use super::{Candidates, narrow};

/// The milliseconds of a day.
pub const DAY: f64 = 86_400_000.0;

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
];

/// What trimmed `text` means under each order of day and month, if it is a date, a time or both.
pub fn parse(text: &str) -> Option<Candidates<DayOrder>> {
    if !(4..=48).contains(&text.len()) || !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let text = narrow(text).to_ascii_lowercase();
    let Some(colon) = text.find(':') else { return date(&text, 0.0) };
    let day = text[..colon].trim_end_matches(|letter: char| letter.is_ascii_digit());
    let time = time(&text[day.len()..])?;
    if day.is_empty() {
        let time = Some(time.rem_euclid(DAY));
        return candidates(time, time, Notation::Time);
    }
    date(day.strip_suffix('t').unwrap_or(day).trim_end_matches([' ', ',']), time)
}

fn candidates(day_first: Option<f64>, month_first: Option<f64>, notation: Notation) -> Option<Candidates<DayOrder>> {
    let values = [(DayOrder::DayFirst, day_first), (DayOrder::MonthFirst, month_first)];
    day_first.or(month_first).map(|_| Candidates { values, notation })
}

/// `Date` for a midnight, else `DateTime`.
pub fn notation(milliseconds: f64) -> Notation {
    if milliseconds % DAY == 0.0 { Notation::Date } else { Notation::DateTime }
}

fn date(text: &str, time: f64) -> Option<Candidates<DayOrder>> {
    let is_gap = |letter| matches!(letter, '-' | '/' | '.' | ' ' | ',' | '年' | '月' | '日');
    let parts: Vec<&str> = text.split(is_gap).filter(|part| !part.is_empty()).take(4).collect();
    let at = |year: &str, month: Option<u32>, day: &str| {
        let day = ["st", "nd", "rd", "th"].iter().find_map(|end| day.strip_suffix(end)).unwrap_or(day);
        let date = NaiveDate::from_ymd_opt(self::year(year)?, month?, digits(day, 2)?)?;
        Some(date.and_time(NaiveTime::MIN).and_utc().timestamp_millis() as f64 + time)
    };
    let is_year = |part: &str| part.len() == 4 && digits(part, 4).is_some();
    let twice = |gap| text.matches(gap).count() == 2;
    let sure = match parts[..] {
        _ if text.starts_with(is_gap) => None,
        [month, day, year] if month_name(month).is_some() => at(year, month_name(month), day),
        [year, month, day] if is_year(year) && month_name(month).is_some() => at(year, month_name(month), day),
        [day, month, year] if month_name(month).is_some() => at(year, month_name(month), day),
        [year, month, day] if is_year(year) && (twice('-') || twice('/') || twice('.') || text.contains('年')) => {
            at(year, digits(month, 2), day)
        }
        // Only day-first countries write dots, and 1.2.10 is a version.
        [day, month, year] if twice('.') && (is_year(year) || text.len() == 8) => at(year, digits(month, 2), day),
        [first, second, year] if twice('/') || (twice('-') && (is_year(year) || text.len() == 8)) => {
            return candidates(at(year, digits(second, 2), first), at(year, digits(first, 2), second), Notation::Date);
        }
        [month, year] if is_year(year) => at(year, month_name(month), "1"),
        [year, month] if is_year(year) && (text.contains('年') || (text.len() == 7 && text.contains(['-', '/']))) => {
            at(year, digits(month, 2), "1").filter(|_| ("1900".."2100").contains(&year))
        }
        _ => None,
    };
    candidates(sure, sure, Notation::Date)
}

/// Milliseconds since midnight in UTC, which a zone may push outside the day.
fn time(text: &str) -> Option<f64> {
    let end = text.find(|letter: char| !matches!(letter, '0'..='9' | ':' | '.')).unwrap_or(text.len());
    let (clock, rest) = (&text[..end], text[end..].trim());
    let (clock, fraction) = clock.split_once('.').unwrap_or((clock, "0"));
    let mut parts = clock.split(':');
    let sixtieths = |part: &str| digits(part, 2).filter(|value| part.len() == 2 && *value < 60);
    let (hour, minute) = (digits(parts.next()?, 2)?, sixtieths(parts.next()?)?);
    let second = parts.next().map_or((fraction == "0").then_some(0), sixtieths)?;
    let (hour, zone) = match rest.split_at_checked(2) {
        Some((half @ ("am" | "pm"), zone)) if hour <= 12 => (hour % 12 + if half == "pm" { 12 } else { 0 }, zone),
        _ => (hour, rest),
    };
    if hour > 23 || parts.next().is_some() || digits(fraction, 9).is_none() {
        return None;
    }
    let milliseconds = fraction.bytes().chain(*b"00").take(3).fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'));
    let minutes = f64::from(hour * 60 + minute) - zone_minutes(zone.trim())?;
    Some((minutes * 60.0 + f64::from(second)) * 1000.0 + f64::from(milliseconds))
}

fn zone_minutes(zone: &str) -> Option<f64> {
    if matches!(zone, "" | "z" | "utc" | "gmt") {
        return Some(0.0);
    }
    let offset = zone.strip_prefix(['+', '-'])?.replace(':', "");
    let (hours, minutes) = offset.split_at_checked(2)?;
    let minutes =
        digits(hours, 2).filter(|hours| *hours <= 14)? * 60 + digits(minutes, 2).or(minutes.is_empty().then_some(0))?;
    Some(if zone.starts_with('-') { -f64::from(minutes) } else { f64::from(minutes) })
}

/// Two-digit years turn where Excel's do.
fn year(text: &str) -> Option<i32> {
    match (text.len(), digits(text, 4)? as i32) {
        (4, year @ 1000..) => Some(year),
        (2, year @ ..30) => Some(2000 + year),
        (2, year) => Some(1900 + year),
        _ => None,
    }
}

fn month_name(text: &str) -> Option<u32> {
    MONTHS.iter().zip(1..).find(|(name, _)| text.len() >= 3 && name.starts_with(text)).map(|(_, month)| month)
}

fn digits(text: &str, most: usize) -> Option<u32> {
    text.parse().ok().filter(|_| text.len() <= most && !text.starts_with('+'))
}
