//! Answers a JSON list of calls, `[name, [argument, ...]]`, with the core alone.

use fabricalc::*;
use serde_json::{Value, json};

fn answer(name: &str, arguments: &[Input]) -> Result<Value, InputError> {
    Ok(match (name, arguments) {
        ("plan", [scenario]) => json!(plan(&scenario.read()?)?),
        ("explain", [scenario]) => json!(explain(&scenario.read()?)?),
        ("collective", [scenario, operation, size, options]) => {
            let scenario = scenario.read()?;
            json!(collective(
                &scenario,
                operation.read_named("operation")?,
                size.read_named("size")?,
                &options.read()?
            )?)
        }
        ("sweep", [scenario, axes]) => json!(sweep(&scenario.read()?, &axes.read()?)?),
        ("recommend", [scenario, goal]) => json!(recommend(&scenario.read()?, &goal.read()?)?),
        ("size_cluster", [scenario, need]) => json!(size_cluster(&scenario.read()?, &need.read()?)?),
        ("simulate", [scenario]) => json!(simulate(&scenario.read()?)?),
        ("read_jobs", [content]) => json!(read_jobs(&bytes(content)?)?),
        ("compare", [scenarios]) => json!(compare(&scenarios.read()?)?),
        ("check", [content, scenario, options]) => {
            let scenario: Option<Scenario> = scenario.read()?;
            json!(check_with(&bytes(content)?, scenario.as_ref(), &options.read()?)?)
        }
        ("export", [scenario, format, options]) => {
            json!(export(
                &scenario.read()?,
                format.read_named("format")?,
                &options.read()?
            )?)
        }
        ("archive", [scenario, options]) => json!(archive(&scenario.read()?, &options.read()?)?),
        ("diagram", [scenario, kind, options]) => {
            json!(diagram(&scenario.read()?, kind.read_named("kind")?, &options.read()?)?)
        }
        ("read_prices", [content, options]) => json!(read_prices(&bytes(content)?, &options.read()?)?),
        ("read_model", [content]) => json!(read_model(&bytes(content)?)?),
        ("with_values", [scenario, changes]) => json!(with_values(&scenario.read()?, &changes.read()?)?),
        ("render_messages", [messages, language]) => {
            let messages: Vec<Message> = messages.read_named("messages")?;
            json!(render_messages(&messages, &language.read()?))
        }
        ("english_messages", []) => json!(english_messages()),
        ("catalog", []) => json!(catalog()),
        _ => panic!("no such call: {name}"),
    })
}

fn bytes(content: &Input) -> Result<Vec<u8>, InputError> {
    content.read().map(String::into_bytes)
}

fn main() -> serde_json::Result<()> {
    let calls: Vec<(String, Vec<Input>)> = serde_json::from_reader(std::io::stdin().lock())?;
    let answers = calls.iter().map(|(name, arguments)| match answer(name, arguments) {
        Ok(result) => json!({"result": result}),
        Err(error) => json!({"error": error}),
    });
    println!("{}", Value::from_iter(answers));
    Ok(())
}
