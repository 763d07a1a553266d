//! The files beside a TypeScript program.

use serde_json::json;

use crate::{languages::slug, lowered::Program, sdk::Package};

pub(super) const TSCONFIG: &str = r#"{
    "compilerOptions": {
        "strict": true,
        "outDir": "bin",
        "target": "es2020",
        "module": "commonjs",
        "moduleResolution": "node",
        "sourceMap": true,
        "skipLibCheck": true,
        "forceConsistentCasingInFileNames": true
    },
    "files": ["index.ts"]
}
"#;

pub(super) fn package_json(program: &Program) -> String {
    let providers = program
        .packages
        .iter()
        .map(|package| (npm_name(package), package.version.as_deref().unwrap_or("latest")));
    let mut dependencies: Vec<_> =
        providers.chain([("@pulumi/pulumi".into(), "^3.248.0")]).collect();
    dependencies.sort();
    let dependencies: Vec<_> = dependencies
        .iter()
        .map(|(name, version)| format!("{}: {}", json!(name), json!(version)))
        .collect();
    format!(
        r#"{{
    "name": {},
    "private": true,
    "main": "index.ts",
    "dependencies": {{
        {}
    }},
    "devDependencies": {{
        "@types/node": "^20.0.0",
        "typescript": "^5.0.0"
    }}
}}
"#,
        json!(slug(&program.name)),
        dependencies.join(",\n        "),
    )
}

pub(super) fn npm_name(package: &Package) -> String {
    package
        .fact(&["nodejs", "packageName"])
        .map_or_else(|| format!("@pulumi/{}", package.name), str::to_owned)
}
