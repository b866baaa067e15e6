//! Units, and what joins other messages.

messages! {
    verbatim(text: Text) = "{text}";
    percent(value: Number) = "{value}%";
    ratio(value: Number) = "{value}:1";
    money(amount: Text, currency: Text) = "{amount} {currency}";
    quantity(value: Number, unit: Text) = "{value} {unit}";
    days(value: Number) = "{value} days";
    hours(value: Number) = "{value} hours";
    minutes(value: Number) = "{value} minutes";
    percent_longer(share: Percent) = "{share} longer";
    times_as_long(factor: Number) = "{factor} times as long";
    counted(count: Count, noun: Phrase) = "{count} {noun}";
    in_pool(pool: Text, message: Phrase) = "{pool}: {message}";
    all_of(items: List<Phrase>) = "{items}";
    some_and_more(items: List<Phrase>, more: Count) = "{items} and {more} more";
}
