config: {position: 1, csv: "a,b,c"}
files: {notes.txt: "first line\r\nsecond line é\n"}
---
name: builtins
runtime: yaml
config:
  position: {type: integer}
  csv: {type: string}
variables:
  names: [ann, bob]
  parts: {"fn::split": [",", "${csv}"]}
  lateParts: {"fn::split": [".", "${shop.selfLink}"]}
  mixed: [first, "${shop.name}", "${shop.alias}"]
resources:
  shop: {type: "cpln:Gvc", name: the-shop}
  api:
    type: cpln:Workload
    properties:
      gvc: {"fn::select": [1, "${lateParts}"]}
      type: {"fn::select": [0, [standard, cron]]}
      containers:
        - name: {"fn::select": ["${position}", "${names}"]}
          args: ${parts}
          port: {"fn::length": "${lateParts}"}
          env:
            JOINED: {"fn::join": ["-", [a, "${csv}", "${shop.name}"]]}
            JOINED_NAMES: {"fn::join": [" and ", "${names}"]}
            JOINED_MIXED: {"fn::join": ["+", "${mixed}"]}
            JOINED_OUTPUT: {"fn::join": ["${shop.alias}", "${shop.locations}"]}
            PICKED: {"fn::select": ["${position}", "${mixed}"]}
            PICKED_PART: {"fn::select": [2, "${parts}"]}
            PICKED_OUTPUT: {"fn::select": [0, "${shop.locations}"]}
            CHAINED: {"fn::toBase64": {"fn::select": [0, {"fn::split": [., "${shop.cplnId}"]}]}}
            ENCODED: {"fn::toBase64": "héllo ${csv}"}
            DECODED: {"fn::fromBase64": aMOpbGxv}
            ROUND_TRIP: {"fn::fromBase64": {"fn::toBase64": "${shop.name}"}}
            DIGEST: {"fn::sha1": "${csv}"}
            LATE_DIGEST: {"fn::sha1": "${shop.name}"}
            FILE: {"fn::readFile": notes.txt}
            FILE_BASE64: {"fn::filebase64": notes.txt}
            FILE_DIGEST: {"fn::filebase64sha256": notes.txt}
            NAME: {"fn::pulumiResourceName": "${shop}"}
            TYPE: {"fn::pulumiResourceType": "${shop}"}
            STACK: ${pulumi.organization}/${pulumi.project}/${pulumi.stack}
outputs:
  lengths:
    - {"fn::length": "${names}"}
    - {"fn::length": "${parts}"}
    - {"fn::length": "${shop.tags}"}
    - {"fn::length": {a: 1, b: 2}}
    - {"fn::length": four}
  single: {"fn::singleOrNone": "${shop.locations}"}
  none: {"fn::singleOrNone": []}
  directory: {"fn::select": [0, {"fn::split": [conformance, "${pulumi.cwd}"]}]}
  root: {"fn::select": [0, {"fn::split": [conformance, "${pulumi.rootDirectory}"]}]}
