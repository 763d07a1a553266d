// Each program through javac, then on the real core SDK and stand-ins of the providers' Java SDKs.

export { beyondStandIns as cannotCheck } from "../stand-ins.js";
export { runOnJvm as run } from "./jvm.js";
