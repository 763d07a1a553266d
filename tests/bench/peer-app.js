// The peer: react-jsonschema-form with live validation and a YAML preview, as a portal would build it.
/* global SCHEMA, WORKLOAD */

import Form from "@rjsf/core";
import validator from "@rjsf/validator-ajv8";
import { createElement as element, useState } from "react";
import { createRoot } from "react-dom/client";
import { stringify } from "yaml";

// Lets the benchmark see that each key was validated.
const validate = validator.validateFormData.bind(validator);
validator.validateFormData = (...parameters) => {
  window.verdicts += 1;
  return validate(...parameters);
};

function App() {
  const [formData, setFormData] = useState(WORKLOAD);
  const onChange = (event) => setFormData(event.formData);
  const program = { name: "bench", runtime: "yaml", resources: { api: { type: "cpln:Workload", properties: formData } } };
  return element(
    "main",
    { style: { display: "grid", gridTemplateColumns: "1fr 1fr" } },
    element(Form, { schema: SCHEMA, validator, formData, onChange, liveValidate: "onChange" }),
    element("pre", null, stringify(program)),
  );
}

window.verdicts = 0;
createRoot(document.querySelector("#root")).render(element(App));
