// Each program on the real SDKs, in the environment that requirements.txt describes.

import { join } from "node:path";

import { SUITE } from "../places.js";
import { demand } from "../tools.js";

const PYTHON = process.env.STACKFORM_PYTHON ?? "python3";

export async function run(projects) {
  const input = JSON.stringify(projects.map(({ directory, env }) => ({ directory, env })));
  const failures = JSON.parse(await demand(PYTHON, [join(SUITE, "languages/python_host.py")], { input }));
  projects.forEach((project, index) => (project.failure = failures[index]));
}
