//! The engine, as the Worker and the headless entry call it. They run this same module, so the
//! browser has most of their code already. embed/engine/core.ts is the other side.

use std::{cell::RefCell, rc::Rc};

use js_sys::Promise;
use stackform_core::catalog::package_of;
use stackform_engine::{self as engine, Jobs};
use wasm_bindgen::prelude::*;

use crate::{
    host::{Task, promise},
    lazy::{Fetching, Unfetched, part},
    linking::{Code, fetch_all, platform_of},
};

#[derive(Default)]
struct Loaded {
    engine: engine::Engine,
    code: Vec<Code>,
    jobs: Vec<(String, Jobs)>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine(Rc<RefCell<Loaded>>);

fn fetch(group: &str) -> Fetching<Jobs> {
    match group {
        "catalog" => part!(checker, Jobs, engine::catalog::run),
        "schemas" => part!(schemas, Jobs, engine::schemas::run),
        "export" => part!(export, Jobs, engine::generate::run),
        "import" => part!(import, Jobs, engine::import::run),
        "policy" => part!(policy, Jobs, engine::policy::run),
        "recordings" => part!(recordings, Jobs, engine::recordings::run),
        "headless-check" => part!(headless_check, Jobs, engine::headless::check),
        "headless-export" => part!(headless_export, Jobs, engine::headless::export),
        "headless-import" => part!(headless_import, Jobs, engine::headless::import),
        _ => Box::pin(async { Err(Unfetched) }),
    }
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Fetches a group of jobs, and the checker.
    pub fn load(&self, group: String) -> Promise {
        let (own, linking) = (self.0.clone(), self.link(vec![Code::Checker]));
        promise(Box::pin(async move {
            let jobs = fetch(&group).await?;
            own.borrow_mut().jobs.push((group, jobs));
            linking.await
        }))
    }

    /// Fetches the code that goes with a provider's bundle.
    #[wasm_bindgen(js_name = loadProvider)]
    pub fn load_provider(&self, package: &str) -> Promise {
        let code = platform_of(package_of(package)).map(|it| [Code::Guides(it), Code::Rules(it)]);
        promise(self.link(code.into_iter().flatten().collect()))
    }

    #[wasm_bindgen(js_name = loadPolicyReader)]
    pub fn load_policy_reader(&self) -> Promise {
        promise(self.link(vec![Code::PolicyReader]))
    }

    /// Not async, so that a trap is thrown at the caller.
    pub fn run(&self, group: &str, job: &str, arguments: Vec<JsValue>) -> Result<JsValue, JsError> {
        let Loaded { engine, jobs, .. } = &mut *self.0.borrow_mut();
        let jobs = jobs.iter().find(|(name, _)| name == group);
        let (_, run) = jobs.ok_or_else(|| JsError::new("the job's code is not loaded"))?;
        run(engine, job, &mut arguments.into())
    }

    fn link(&self, mut wanted: Vec<Code>) -> Task {
        let own = self.0.clone();
        wanted.retain(|code| !own.borrow().code.contains(code));
        let links = fetch_all(wanted.clone());
        Box::pin(async move {
            let links = links.await?;
            let Loaded { engine, code, .. } = &mut *own.borrow_mut();
            engine.link(&links);
            code.extend(wanted);
            Ok(String::new())
        })
    }
}
