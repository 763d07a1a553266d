// Designs as plain values, so that two can be compared though one has config where the other has text.

/** Stands for a secret, whose value no design holds. */
export const SECRET = "<secret>";

/** The design with its config's defaults written out. Config with no value is blank, as it is to Compose. */
export function resolved({ name, config = {}, resources = {} }) {
  const valueOf = (key) => (config[key].secret ? SECRET : (config[key].default ?? ""));
  const resolveText = (text) => {
    const whole = /^\$\{([^}]*)\}$/.exec(text)?.[1];
    if (whole in config) return valueOf(whole);
    return text.replace(/\$\$|\$\{(?:\[")?([^}"]*)(?:"\])?\}/g, (match, key) => {
      if (match === "$$") return "$";
      return key in config ? valueOf(key) : match;
    });
  };
  const resolve = (value) => {
    if (typeof value === "string") return resolveText(value);
    if (Array.isArray(value)) return value.map(resolve);
    if (value === null || typeof value !== "object") return value;
    if ("fn::toJSON" in value) return JSON.stringify(resolve(value["fn::toJSON"]));
    return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, resolve(entry)]));
  };
  return { name, resources: resolve(resources) };
}

/** Compose sorts what it prints, so order counts only in a command. */
function flattened(value, path = "", leaves = new Map()) {
  if (value === null || typeof value !== "object" || /\.(args|command|commands)$/.test(path)) {
    leaves.set(path, JSON.stringify(value));
  } else if (!Array.isArray(value)) {
    for (const [key, entry] of Object.entries(value)) flattened(entry, path ? `${path}.${key}` : key, leaves);
  } else if (new Set(value.map((item) => item.name).filter(Boolean)).size === value.length) {
    for (const { name, ...item } of value) flattened(item, `${path}[${name}]`, leaves);
  } else {
    const texts = value.map((item) => [...flattened(item)].map(([key, leaf]) => (key ? `${key}=${leaf}` : leaf)).sort().join(" "));
    leaves.set(path, `[${texts.sort().join(", ")}]`);
  }
  return leaves;
}

export const difference = (path, theirs, ours) => `${path}: Compose ${theirs ?? "nothing"}, Stackform ${ours ?? "nothing"}`;

/** `theirs` was imported from Compose's output, and `ours` from the files. */
export function designDifferences(theirs, ours) {
  const [left, right] = [theirs, ours].map(({ name, resources }) => flattened({ name, ...resources }));
  const paths = [...new Set([...left.keys(), ...right.keys()])].filter((path) => left.get(path) !== right.get(path));
  const short = (path) => path.replace(".properties", "").replace(".spec.template.spec", "");
  return paths.map((path) => difference(short(path), left.get(path), right.get(path)));
}
