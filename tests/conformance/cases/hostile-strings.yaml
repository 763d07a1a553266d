name: strings
runtime: yaml
description: "A \"quoted\" description: with */ and <tags> & more"
variables:
  word: w
resources:
  shop: {type: "cpln:Gvc"}
  texts:
    type: kubernetes:core/v1:ConfigMap
    properties:
      data:
        quotes: "\"double\" 'single' `back` \"\"\" '''"
        backslashes: 'C:\new\table \\ \u0041 \u000a \x41 \'
        dollars: $$ $${HOME} $(VAR) $name $$$$ $
        braces: "{} {0} {{x}} }{ %s %d %% 100%"
        controls: "tab\t cr\r lf\n crlf\r\n nul\0 bell\a esc\e ff\f del\x7f"
        separators: "\N \L \P \uFEFF \u202E \_"
        emoji: 🙂 👩‍👩‍👧 é e\u0301 中文
        comments: "/* a */ // b # c <!-- d -->"
        script: |
          #!/bin/sh
          echo "hi $${USER}" `date` \
            --flag '{"a": 1}'

          exit 0
        plainLines: |
          first: "one"
          second: \two
        endsInQuote: "one\ntwo \"\"\" \""
        trailingSpace: "one \ntwo\t\n"
        withPlain: "\"${word}\" \\ `$${x}` {0} {} %s 5% $$${word}$ \n\r\t🙂"
        withOutput: "\"${shop.name}\" \\ `$${x}` {0} {} %s 5% $$${shop.name}$ \n\r\t🙂"
        scriptWithPlain: |
          name="${word}"
          echo {a,b} 100% $${name}
        scriptWithOutput: |
          name="${shop.name}"
          echo {a,b} 100% $${name}
