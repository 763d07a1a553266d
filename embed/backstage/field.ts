/** The scaffolder field that both of Backstage's frontend systems register. */

import { type FieldExtensionComponentProps, makeFieldSchema } from "@backstage/plugin-scaffolder-react";
import { ScaffolderField } from "@backstage/plugin-scaffolder-react/alpha";
import { createElement, type ReactElement, useEffect, useSyncExternalStore } from "react";

import { assetsUrl } from "../assets";
import { loadDeployment } from "../deployment";
import { check } from "../headless/browser";
import { record } from "../host-data";
import { Stackform } from "../react";
import { reasonOf } from "../settling";
import type { Policy, Starter, SuggestionSource, Theme } from "../types";
import { blocks } from "./blocking";

/** The field's `ui:options`. */
export interface FieldOptions {
  /** The URL of a stackform.json, which stands wherever these options are silent. */
  config?: string;
  policy?: Policy;
  /** Pulumi YAML that the field begins with. */
  starter?: string;
  starters?: (Starter | "bundled")[];
  suggestions?: SuggestionSource[];
  assets?: string;
  height?: number | string;
  /** By default, Backstage's own. */
  theme?: Theme;
}

export const NAME = "Stackform";

/** @internal */
export const fieldSchema = makeFieldSchema({
  output: (z) => z.string().describe("Pulumi YAML"),
  uiOptions: (z) =>
    z.object({
      config: z.string().optional().describe("The URL of a stackform.json"),
      policy: z.union([z.string(), z.record(z.unknown())]).optional().describe("A Stackform policy"),
      starter: z.string().optional().describe("Pulumi YAML to begin with"),
      starters: z.array(z.union([z.record(z.string()), z.literal("bundled")])).optional().describe("Designs to choose from: title, description, group, value"),
      suggestions: z.array(z.record(z.unknown())).optional().describe("Choices for fields: type, path, and choices or url"),
      assets: z.string().optional().describe("Where Stackform's files are served; /stackform/ by default"),
      height: z.union([z.number(), z.string()]).optional().describe("Pixels, or a CSS length"),
      theme: z.enum(["light", "dark", "auto"]).optional().describe("Backstage's own by default"),
    }),
});

const OPTIONS = Object.keys(fieldSchema.schema.uiOptions?.properties ?? {});
/** The scaffolder's form reads these of every field. */
const FORM_OPTIONS = ["title", "description", "help", "label", "classNames", "style", "disabled", "readonly"];
const MAX_LISTED = 5;

function watchTheme(changed: () => void): () => void {
  const observer = new MutationObserver(changed);
  observer.observe(document.body, { attributeFilter: ["data-theme-mode"] });
  return () => observer.disconnect();
}

export function StackformField(props: FieldExtensionComponentProps<string, FieldOptions>): ReactElement {
  const { formData, onChange, schema, uiSchema, idSchema, rawErrors, errors, required, disabled, readonly } = props;
  const { starter = "", height = 720, theme, config, policy, starters, suggestions, assets } = uiSchema["ui:options"] ?? {};
  const portalTheme = useSyncExternalStore(watchTheme, () => (document.body.dataset.themeMode === "dark" ? "dark" : "light"));

  // Backstage validates only the keys that the form's data has.
  useEffect(() => {
    if (formData === undefined) onChange(starter);
  });

  const id = idSchema.$id;
  const labelStyle = { margin: "8px 0", fontWeight: 500 };
  const style = { height, border: `1px solid ${rawErrors?.length ? "#d32f2f" : "#8888"}`, borderRadius: 6 };
  const designer = createElement(Stackform, {
    ...{ id, style, config, policy, starters, suggestions, assets },
    value: formData ?? starter,
    theme: theme ?? portalTheme,
    readOnly: readonly || disabled,
    onChange: ({ value }) => onChange(value),
  });
  const label = createElement("div", { id: `${id}__label`, style: labelStyle }, schema.title ?? "Design");
  const group = createElement("div", { role: "group", "aria-labelledby": `${id}__label` }, label, designer);
  const rawDescription = uiSchema["ui:description"] ?? schema.description;
  return createElement(ScaffolderField, { rawErrors, errors, rawDescription, required, disabled }, group);
}

/** Runs on Next, with no element. It waits for the core, and a core that does not load is an error. */
export async function validateStackform(
  value: string | undefined,
  field: { addError(message: string): void },
  { uiSchema }: { uiSchema?: { "ui:options"?: object } },
): Promise<void> {
  try {
    const options: FieldOptions = uiSchema?.["ui:options"] ?? {};
    record(options, "ui:options", [...OPTIONS, ...FORM_OPTIONS]);
    if (!value) return field.addError("Choose a starter, or open a design.");
    const deployed = options.config ? await loadDeployment(new URL(options.config, document.baseURI), undefined, assetsUrl(options.assets, undefined)) : undefined;
    const diagnostics = await check(value, options.policy ?? deployed?.policy, { assets: options.assets, schemas: deployed?.schemas });
    const errors = diagnostics.filter(blocks);
    for (const { line, message } of errors.slice(0, MAX_LISTED)) field.addError(`Line ${line}: ${message}`);
    if (errors.length > MAX_LISTED) field.addError(`The designer lists ${errors.length - MAX_LISTED} more.`);
  } catch (cause) {
    field.addError(`The design could not be checked. ${reasonOf(cause)}`);
  }
}
