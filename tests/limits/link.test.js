// Seeded mutations of share links. `FUZZ_SECONDS=600` searches for that much CPU time.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { deflateSync, inflateSync } from "node:zlib";

import { buildSync } from "esbuild";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const entry = fileURLToPath(new URL("../../embed/page/link.ts", import.meta.url));
const [{ text: code }] = buildSync({ entryPoints: [entry], bundle: true, format: "esm", write: false }).outputFiles;
const { pack, unpack } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

const starters = readdirSync(new URL("../../catalog/starters", import.meta.url))
  .filter((name) => name.includes("."))
  .map((name) => read(`catalog/starters/${name}`));
const TEXTS = ["", "\uFEFFa: é🙂\r\n", ...starters];
const PIECES = [..."Aa0-_+/=.%#& é\n", "🙂", "#design=", "1.", "2.", "\0", "AAAA"];
const START = "#design=1.";
const linkTo = (bytes) => START + Buffer.from(bytes).toString("base64url");

/** Gives whole numbers below a bound. */
function dice(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

function mutated(items, below, piece) {
  const result = [...items];
  for (let count = below(3); count >= 0; count -= 1) {
    const at = [below(16), result.length - below(6), below(result.length + 1)][below(3)];
    result.splice(at, [0, 1, below(20), result.length][below(4)], ...(below(3) ? [piece()] : []));
  }
  return result;
}

/** What zlib and Node's own decoders make of a link, if anything. */
function independently(link) {
  try {
    const bytes = inflateSync(Buffer.from(/^#design=1\.([\w-]*)/.exec(link)[1], "base64url"));
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Returns whether the mutated link opened. */
async function attempt(seed) {
  const below = dice(seed);
  const [piece, byte] = [() => PIECES[below(PIECES.length)], () => below(256)];
  const text = mutated(TEXTS[below(TEXTS.length)], below, piece).join("");
  const whole = await pack({ text });
  assert.equal((await unpack(whole)).text, text, `seed ${seed}`);
  const companions = { stacks: { prod: text } };
  assert.deepEqual((await unpack(await pack({ text, companions }))).companions.stacks, companions.stacks, `seed ${seed}`);

  const link = [
    () => mutated(whole, below, piece).join(""),
    () => linkTo(mutated(deflateSync(text, { level: below(10) }), below, byte)),
    () => linkTo(deflateSync(Buffer.from(mutated(Buffer.from(text), below, byte)))),
  ][below(3)]();
  const opened = await unpack(link).catch(({ message }) => assert.match(message, /cut off|newer Stackform/, `seed ${seed}`));
  if (opened !== undefined) assert.equal(opened.text, independently(link), `seed ${seed}`);
  return opened !== undefined;
}

test("a link gives back its text; a damaged one gives what zlib reads, or a reason", async (context) => {
  const isTimeLeft = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6 < Number(process.env.FUZZ_SECONDS ?? 0);
  let [seed, opened] = [0, 0];
  for (; seed < 500 || isTimeLeft(); seed += 1) opened += await attempt(seed);
  context.diagnostic(`${seed} links, of which ${opened} opened`);
  assert.ok(opened > 0 && opened < seed);
});

test("a link may unpack to 8 MiB, and no more", async () => {
  const of = (bytes) => unpack(linkTo(deflateSync(Buffer.alloc(bytes, "#"))));
  assert.equal((await of(8 << 20)).text.length, 8 << 20);
  await assert.rejects(of((8 << 20) + 1), /limit of 8 MiB/);
});
