//! The extension module behind the Python package: it converts values, errors and file formats, and nothing else.

mod host;
mod stream;
mod sweep;
mod toml_file;
mod workbook;
mod worker;

#[pyo3::pymodule]
mod _core {
    use std::collections::BTreeMap;

    use fabricalc::{ExportOptions, Message, Recommender, Scenario};
    use pyo3::prelude::*;
    use pyo3::pybacked::PyBackedBytes;

    use crate::host::{Argument, internal, json, raise};
    use crate::stream::stream;
    #[pymodule_export]
    use crate::sweep::Sweeper;
    use crate::worker::interruptible;
    use crate::{toml_file, workbook};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn plan(py: Python, scenario: Argument) -> PyResult<String> {
        interruptible(py, move |_| json(fabricalc::plan(&scenario.read()?)))
    }

    #[pyfunction]
    fn collective(scenario: Argument, operation: Argument, size: Argument, options: Argument) -> PyResult<String> {
        let scenario = scenario.read()?;
        json(fabricalc::collective(
            &scenario,
            operation.named("operation")?,
            size.named("size")?,
            &options.read()?,
        ))
    }

    #[pyfunction]
    fn explain(py: Python, scenario: Argument) -> PyResult<String> {
        interruptible(py, move |_| json(fabricalc::explain(&scenario.read()?)))
    }

    #[pyfunction]
    fn recommend(py: Python, scenario: Argument, goal: Argument) -> PyResult<String> {
        interruptible(py, move |caller| {
            let mut search = Recommender::new(&scenario.read()?, &goal.read()?).map_err(raise)?;
            while search.step(1) < 1.0 {
                if caller.has_left() {
                    return Ok(String::new());
                }
            }
            json(search.finish())
        })
    }

    #[pyfunction]
    fn size_cluster(py: Python, scenario: Argument, need: Argument) -> PyResult<String> {
        interruptible(py, move |_| {
            json(fabricalc::size_cluster(&scenario.read()?, &need.read()?))
        })
    }

    #[pyfunction]
    fn simulate(py: Python, scenario: Argument) -> PyResult<String> {
        interruptible(py, move |_| json(fabricalc::simulate(&scenario.read()?)))
    }

    #[pyfunction]
    fn read_jobs(py: Python, content: PyBackedBytes) -> PyResult<String> {
        interruptible(py, move |_| json(fabricalc::read_jobs(&content)))
    }

    #[pyfunction]
    fn compare(py: Python, scenarios: Argument) -> PyResult<String> {
        interruptible(py, move |_| json(fabricalc::compare(&scenarios.read()?)))
    }

    #[pyfunction]
    fn check(py: Python, content: PyBackedBytes, scenario: Argument, options: Argument) -> PyResult<String> {
        interruptible(py, move |_| {
            let scenario: Option<Scenario> = scenario.read()?;
            json(fabricalc::check_with(&content, scenario.as_ref(), &options.read()?))
        })
    }

    #[pyfunction]
    fn export_to(scenario: Argument, format: Argument, options: Argument, write: Bound<PyAny>) -> PyResult<()> {
        stream(&write, move |out| {
            let written = fabricalc::export_to(&scenario.read()?, format.named("format")?, &options.read()?, out);
            // Writing fails only once the caller has left.
            written.map(drop).map_err(raise)
        })
    }

    #[pyfunction]
    fn archive(py: Python, scenario: Argument, options: Argument) -> PyResult<Vec<u8>> {
        interruptible(py, move |_| {
            fabricalc::archive(&scenario.read()?, &options.read()?).map_err(raise)
        })
    }

    #[pyfunction]
    fn export_workbook(py: Python, scenario: Argument, options: Argument) -> PyResult<Vec<u8>> {
        interruptible(py, move |_| {
            let plan = fabricalc::plan(&scenario.read()?).map_err(raise)?;
            workbook::refuse_stages(&options.read::<ExportOptions>()?)?;
            workbook::quote(&plan).map_err(internal)
        })
    }

    #[pyfunction]
    fn diagram(py: Python, scenario: Argument, kind: Argument, options: Argument) -> PyResult<String> {
        interruptible(py, move |_| {
            fabricalc::diagram(&scenario.read()?, kind.named("kind")?, &options.read()?).map_err(raise)
        })
    }

    #[pyfunction]
    fn share_link(scenario: Argument, url: &str) -> PyResult<String> {
        Ok(fabricalc::share_link(&scenario.read()?, url))
    }

    #[pyfunction]
    fn read_link(link: &str) -> PyResult<String> {
        json(fabricalc::read_link(link))
    }

    #[pyfunction]
    fn read_json(py: Python, text: String) -> PyResult<String> {
        interruptible(py, move |_| json(Scenario::from_json(&text)))
    }

    #[pyfunction]
    fn read_toml(py: Python, text: String) -> PyResult<String> {
        interruptible(py, move |_| json(toml_file::input(&text)?.read::<Scenario>()))
    }

    #[pyfunction]
    fn read_prices(py: Python, content: PyBackedBytes, options: Argument) -> PyResult<String> {
        interruptible(py, move |_| json(fabricalc::read_prices(&content, &options.read()?)))
    }

    #[pyfunction]
    fn read_price_rows(py: Python, rows: Argument, options: Argument) -> PyResult<String> {
        interruptible(py, move |_| {
            json(fabricalc::read_price_rows(&rows.read()?, &options.read()?))
        })
    }

    #[pyfunction]
    fn read_price_sheets(
        py: Python,
        content: PyBackedBytes,
        chosen: Option<String>,
        options: Argument,
    ) -> PyResult<String> {
        interruptible(py, move |caller| {
            json(Ok(workbook::price_sheets(
                &content,
                chosen.as_deref(),
                &options.read()?,
                caller,
            )?))
        })
    }

    #[pyfunction]
    fn read_model(py: Python, content: PyBackedBytes) -> PyResult<String> {
        interruptible(py, move |_| json(fabricalc::read_model(&content)))
    }

    #[pyfunction]
    fn catalog() -> PyResult<String> {
        json(Ok(fabricalc::catalog()))
    }

    #[pyfunction]
    fn with_values(scenario: Argument, changes: Argument) -> PyResult<String> {
        json(fabricalc::with_values(&scenario.read()?, &changes.read()?))
    }

    #[pyfunction]
    fn render_messages(py: Python, messages: Argument, language: Argument) -> PyResult<Vec<String>> {
        interruptible(py, move |_| {
            let messages: Vec<Message> = messages.named("messages")?;
            Ok(fabricalc::render_messages(&messages, &language.read()?))
        })
    }

    #[pyfunction]
    fn english_messages() -> BTreeMap<&'static str, &'static str> {
        fabricalc::english_messages()
    }
}
