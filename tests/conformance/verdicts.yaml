# Designs for verdicts.js. Each gets a name and a runtime unless it has a name.

# Stackform finds an error in these exactly when Pulumi refuses them.
agreed:
  # The project
  - 'name: verdict'
  - |
    name: "bad name"
    runtime: yaml
  - |
    name: verdict
    runtime: {name: yaml}
  - 'resourcez: {a: 1}'
  - 'Resources: {a: {Type: "cpln:Gvc"}}'
  - 'resources: []'
  - 'resources:'
  - 'config:'
  - 'variables:'
  - 'outputs:'
  - 'resources: {}'
  - 'variables: 5'
  - |
    namespace: acme
    resources: {a: {type: "cpln:Gvc"}}
  - |
    components: {c: {inputs: {}}}
    resources: {a: {type: "cpln:Gvc"}}
  - 'description: [a]'
  - 'variables: {a: &x 1, b: *x}'
  - 'variables: {a: {80: x}}'
  - 'variables: {a: {true: x}}'
  - 'variables: {pulumi: 1}'
  - |
    variables: {a: 1}
    resources: {a: {type: "cpln:Gvc"}}
  - 'variables: {a: "${b}", b: "${a}"}'
  - 'variables: {a: "${a}"}'
  - 'variables: {a: 2024-01-01, b: yes, c: 010, d: 0x1F, e: 1_000}'
  - 'pulumi: {requiredVersion: ">=3.0.0"}'
  # Config
  - 'config: {k: {type: integer, default: "3"}}'
  - 'config: {k: {Type: string, default: a}}'
  - |
    config: {k: 1.5}
    outputs: {o: "${k}"}
  - |
    config: {k: [a, b]}
    outputs: {o: "${k}"}
  - |
    config: {k: {type: number, default: 1}}
    outputs: {o: "${k}"}
  - |
    config: {k: {type: String, default: a}}
    outputs: {o: "${k}"}
  - |
    config: {k: {type: "List<String>", default: [a]}}
    outputs: {o: "${k}"}
  - |
    config: {k: {type: array, default: [a]}}
    outputs: {o: "${k}"}
  - |
    config: {k: {type: array, items: {type: string}, default: [a]}}
    outputs: {o: "${k}"}
  - |
    config: {k: {type: array, items: {type: integer}, default: [1]}}
    outputs: {o: "${k}"}
  - |
    config: {k: {type: integer, default: a}}
    outputs: {o: "${k}"}
  - |
    config: {k: {type: integer, default: 1.5}}
    outputs: {o: "${k}"}
  - |
    config: {k: {type: string, default: 5}}
    outputs: {o: "${k}"}
  - |
    config: {k: {type: boolean, default: "true"}}
    outputs: {o: "${k}"}
  - |
    config: {k: {type: object, default: {a: 1}}}
    outputs: {o: "${k}"}
  - |
    config: {k: {default: 5}}
    outputs: {o: "${k}"}
  - |
    config: {k: {value: a}}
    outputs: {o: "${k}"}
  - |
    config: {k: {value: a, default: b}}
    outputs: {o: "${k}"}
  - |
    config: {k: {default: a, secret: true}}
    outputs: {o: "${k}"}
  - |
    config: {k: {default: a, colour: red}}
    outputs: {o: "${k}"}
  - |
    config: {k: {type: text, default: a}}
    outputs: {o: "${k}"}
  - |
    config: {k: {a: 1}}
    outputs: {o: "${k}"}
  - |
    configuration: {k: {type: Number, default: 1.5}}
    outputs: {o: "${k}"}
  - |
    configuration: {k: {type: Boolean, default: 1}}
    outputs: {o: "${k}"}
  - |
    configuration: {k: {type: text, default: a}}
    outputs: {o: "${k}"}
  - |
    configuration: {k: {secret: true}}
    outputs: {o: "${k}"}
  - |
    configuration: {k: a}
    outputs: {o: "${k}"}
  - |
    configuration: {k: {type: integer, default: 2}}
    outputs: {o: "${k}"}
  - 'config: {"gcp:project": {type: string, default: a}}'
  - 'config: {"gcp:project": {default: a}}'
  - 'config: {"gcp:project": {value: a}}'
  - 'config: {"verdict:k": a}'
  - 'config: {"verdict:k": {value: a}}'
  - 'config: {"verdict:k": {type: string, value: a}}'
  - |
    config: {k: {type: string, default: "4"}}
    outputs: {o: {fn::join: ["-", [a, "${k}"]]}}
  - |
    config: {k: {type: string, default: "true"}}
    outputs: {o: {"${k}": a}}
  - |
    config: {"verdict:k": {type: string, default: "4"}}
    outputs: {o: {fn::toBase64: "${verdict:k}"}}
  - |
    config: {"verdict:k": {type: string, default: "4"}}
    outputs: {o: {fn::toBase64: "${k}"}}
  - 'outputs: {o: "${given}"}'
  - 'outputs: {o: "${verdict:given}"}'
  # Resources
  - 'resources: {a: {}}'
  - 'resources: {a: {type: "cpln:index:gvc:Gvc"}}'
  - 'resources: {a: {type: "cpln:gvc"}}'
  - 'resources: {a: {type: "cpln:Gvc", propertiez: {}}}'
  - 'resources: {a: {type: "cpln:Gvc", condition: x}}'
  - 'resources: {a: {type: "cpln:Gvc", name: 5}}'
  - 'resources: {a: {type: "cpln:Gvc", name: "${given}"}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: [a]}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: null}}'
  - 'resources: {a: {type: "cpln:Gvc", defaultProvider: true}}'
  - 'resources: {a: {type: "cpln:Gvc", get: {id: x}, properties: {name: y}}}'
  - 'resources: {a: {type: "cpln:Gvc", get: {id: 5}}}'
  - 'resources: {a: {type: "cpln:Gvc", get: {id: x, state: {nam: y}}}}'
  - 'resources: {a: {type: "cpln:Gvc", get: null}}'
  - 'resources: {a: {type: "cpln:Identity", properties: {name: x}}}'
  - 'resources: {a: {type: "kubernetes:core/v1:ConfigMap", get: {id: x}}}'
  - 'resources: {a: {type: "kubernetes:core/v1:ConfigMap", properties: {kind: Other}}}'
  - 'resources: {a: {type: "kubernetes:yaml:ConfigFile"}}'
  - 'resources: {a: {type: "cpln:Gvc", name: x}, b: {type: "cpln:Gvc", name: x}}'
  # Properties
  - 'resources: {a: {type: "cpln:Gvc", properties: {nam: x}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {Name: x}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {selfLink: x}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {name: 5}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {name: true}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {name: [a]}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {name: {a: b}}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {name: null}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {locations: a}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {locations: [[a]]}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {locations: [1]}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {tags: [a]}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {tags: {a: {b: c}}}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {tags: {a: 1}}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {loadBalancer: {dedicated: "true"}}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {loadBalancer: {trustedProxies: "1"}}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {loadBalancer: {dedicate: true}}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {loadBalancer: [{dedicated: true}]}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {lightstepTracing: {endpoint: x}}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {loadBalancer: {dedicated: "a${given}"}}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {name: {"fn::split": [",", a]}}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {locations: {"fn::join": [",", [a]]}}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {name: {"fn::secret": [a]}}}}'
  - 'resources: {a: {type: "cpln:Gvc", properties: {name: {"fn::stringAsset": a}}}}'
  # Options
  - |
    resources: {a: {type: "cpln:Gvc", options: {customTimeouts: {create: "${t}"}}}}
    variables: {t: 5m}
  - |
    resources: {a: {type: "cpln:Gvc", options: {customTimeouts: {create: "${t}", delete: "${n}m"}}}}
    config: {t: {type: string, default: 5m}, n: {type: integer, default: 2}}
  - 'resources: {a: {type: "cpln:Gvc", options: null}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {dependsOn: "${a}"}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {dependsOn: [a]}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {dependsOn: ["${a.id}"]}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {dependsOn: []}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {DependsOn: ["${a}"]}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {dependOn: ["${a}"]}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {parent: a}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {parent: ["${a}"]}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {provider: "${a}"}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {providers: ["${p}"]}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {providers: {cpln: "${p}"}}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {protect: "true"}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {protect: "${a.loadBalancer.dedicated}"}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {retainOnDelete: "yes"}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {import: "${given}"}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {import: 5}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {version: 1}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {version: "not a version"}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {ignoreChanges: tags}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {ignoreChanges: ["${given}"]}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {aliases: old}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {aliases: [{name: old}]}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {aliases: [{nam: old}]}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {customTimeouts: {create: 5}}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {customTimeouts: {creat: 5m}}}}'
  - 'resources: {a: {type: "cpln:Gvc"}, p: {type: "pulumi:providers:cpln"}, b: {type: "cpln:Gvc", options: {additionalSecretOutputs: [nothing]}}}'
  # References
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${a.nam}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${a.name.more}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${a.locations[0]}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${a.locations.first}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${a.name[0]}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${a.tags.key}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${a.loadBalancer[\"dedicated\"]}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${a[\"name\"]}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${b.name}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${ a.name }"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${a.name"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "$${a.nam}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${a.id}/${a.urn}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "in ${a.locations} text"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${pulumi.stack}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${pulumi.stak}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: "${pulumi}"}
  - |
    variables: {v: {k: 1}}
    outputs: {o: "${v.other}"}
  - |
    variables: {v: [1]}
    outputs: {o: "${v[3]}"}
  - |
    variables: {v: text}
    outputs: {o: "${v.k}"}
  # Builtins
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::join": a}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::join": [",", a]}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::join": [",", [1, 2]]}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::join": [",", [a], b]}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::join": [1, [a]]}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::split": [",", [a]]}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::select": [2, [a]]}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::select": [-1, [a]]}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::select": [0.5, [a]]}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::select": ["0", [a]]}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::select": [0, a]}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::toBase64": 5}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::fromBase64": "not base64"}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::sha1": [a]}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::length": 5}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::singleOrNone": [a, b]}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::pulumiResourceName": a}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::stringAsset": 5}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::assetArchive": {a: text}}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::jion": [",", [a]]}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::ToJSON": {a: 1}}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::stackReference": a}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::secret": null}}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::toBase64": a, other: b}}
  # Lookups
  - 'variables: {v: {"fn::invoke": {function: "cpln:getGvc", arguments: "${w}"}}, w: {name: a}}'
  - 'variables: {v: {"fn::invoke": {function: "cpln:getGvc", arguments: {name: a}, return: nam}}}'
  - 'variables: {v: {"fn::invoke": {function: "cpln:getGvc", arguments: {name: a, other: b}}}}'
  - 'variables: {v: {"fn::invoke": {function: "cpln:getGvc", arguments: [a]}}}'
  - 'variables: {v: {"fn::invoke": {arguments: {name: a}}}}'
  - 'variables: {v: {"fn::invoke": "cpln:getGvc"}}'
  - 'variables: {v: {"fn::invoke": {function: "cpln:getGvc", arguments: {name: a}, options: {protect: true}}}}'
  - 'variables: {v: {"fn::invoke": {function: "cpln:getGvc", arguments: {name: a}, retur: name}}}'
  - |
    variables: {v: {"fn::cpln:getGvc": {name: a}}}
    outputs: {o: "${v.nam}"}

# The engine lets these through, and the provider or the API then refuses them.
stricter:
  - 'resources: {a: {type: "cpln:Identity"}}'
  - 'resources: {a: {type: "cpln:Identity", get: {id: x}}}'
  # Here the engine stops without a word, and deploys nothing more.
  - 'resources: {a: {type: Gvc}}'

# Pulumi refuses these as it evaluates them, and Stackform has no rule for that.
missed:
  - |
    configuration: {k: {default: [1, a]}}
    outputs: {o: "${k}"}
  - |
    resources: {a: {type: "cpln:Gvc"}}
    outputs: {o: {"fn::fromBase64": "/w=="}}
