import { createRef, StrictMode, useState, version } from "react";
import { createRoot } from "react-dom/client";
import { check } from "stackform/headless";
import { Stackform } from "stackform/react";

import policy from "../../../public/demo/policy.yaml?raw";
import service from "../../../public/demo/web-service.yaml?raw";
import { ServiceEditor } from "./ServiceEditor.tsx";

const designer = createRef();
Object.assign(window, { version, check, designer, saved: [] });

/** Its state lags, as behind a store or a server, and its other props are new on every render. */
function SlowHost() {
  const [design, setDesign] = useState(service);
  const [isLocked, setLocked] = useState(false);
  return (
    <section aria-label="Slow host">
      <Stackform
        ref={designer}
        className="slow"
        value={design}
        onChange={({ value }) => setTimeout(() => setDesign(value), 120)}
        policy={{ version: 1, types: ["cpln:Workload"] }}
        suggestions={() => null}
        readOnly={isLocked}
      />
      <output>{design}</output>
      <button onClick={() => setDesign(service)}>Start again</button>
      <button onClick={() => setLocked(!isLocked)}>Lock</button>
    </section>
  );
}

/** It keeps its old state when the new design has a word that it does not like. */
function StrictHost() {
  const [design, setDesign] = useState(service);
  return <Stackform className="strict" value={design} onChange={({ value }) => value.includes("refused") || setDesign(value)} />;
}

createRoot(document.querySelector("main")).render(
  <StrictMode>
    <ServiceEditor initial={service} policy={policy} onSave={(design) => window.saved.push(design)} />
    <SlowHost />
    <StrictHost />
  </StrictMode>,
);
