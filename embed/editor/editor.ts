/** The code pane's chunk, fetched once the form is usable. */

export { viewCode } from "./viewer";
export { editYaml } from "./yaml";
