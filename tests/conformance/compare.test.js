// A comparison that cannot fail would pass every export, so each kind of difference is tried here.

import assert from "node:assert/strict";
import { test } from "node:test";

import { compare } from "./compare.js";
import { Deployment } from "./engine/deployment.js";
import { evaluate } from "./engine/reference.js";
import { Schemas } from "./engine/schemas.js";
import { BUNDLES } from "./places.js";

const schemas = new Schemas(BUNDLES);

const DESIGN = `
name: shop
variables:
  found: {fn::cpln:getGvc: {name: shared}}
resources:
  other: {type: "pulumi:providers:cpln"}
  read: {type: "cpln:Gvc", get: {id: existing}}
  first: {type: "cpln:Gvc"}
  second:
    type: cpln:Gvc
    properties:
      env: {logLevel: debug, KEY: {fn::secret: hidden}}
      locations: [a, b]
      loadBalancer: {trustedProxies: 0}
    options:
      dependsOn: ["\${first}"]
      provider: \${other}
      protect: true
      ignoreChanges: [tags]
      aliases: [{name: old}]
outputs:
  url: https://example.com
`;

function record(design) {
  const deployment = new Deployment("shop", schemas);
  evaluate(design, deployment, { config: {}, secretKeys: [] }, ".");
  return deployment.record;
}

test("a design does not differ from itself", () => {
  assert.deepEqual(compare(record(DESIGN), record(DESIGN), schemas), []);
});

const CHANGES = {
  "a resource's name": ["second:", "Second:"],
  "a resource's type": ['first: {type: "cpln:Gvc"}', 'first: {type: "cpln:Secret"}'],
  "a further resource": ["  first:", '  extra: {type: "cpln:Gvc"}\n  first:'],
  "a read that becomes a create": [", get: {id: existing}", ""],
  "a value": ["debug", "info"],
  "the case of a map's key": ["logLevel", "log_level"],
  "the order of a list": ["[a, b]", "[b, a]"],
  "a dropped zero": ["{trustedProxies: 0}", "{}"],
  "a number sent as text": ["trustedProxies: 0", 'trustedProxies: "0"'],
  "a secret in plain text": ["{fn::secret: hidden}", "hidden"],
  "a secret mark that moves": ["debug, KEY: {fn::secret: hidden}", "{fn::secret: debug}, KEY: hidden"],
  "a needless secret": ["[a, b]", "{fn::secret: [a, b]}"],
  "a dependency": ['["${first}"]', "[]"],
  "a provider": ["provider: ${other}", ""],
  "a parent": ["protect: true", "protect: true\n      parent: ${read}"],
  protect: ["protect: true", "protect: false"],
  ignoreChanges: ["[tags]", "[description]"],
  "an alias": ["name: old", "name: older"],
  "a lookup's argument": ["name: shared", "name: own"],
  "a missing lookup": ["{fn::cpln:getGvc: {name: shared}}", "nothing"],
  "an output's name": ["url:", "URL:"],
};

for (const [what, [from, to]] of Object.entries(CHANGES)) {
  test(`it notices ${what}`, () => {
    assert.ok(DESIGN.includes(from));
    assert.notDeepEqual(compare(record(DESIGN), record(DESIGN.replace(from, () => to)), schemas), []);
  });
}
