name: nothing
runtime: yaml
