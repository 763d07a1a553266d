# Projects that Stackform and `docker-compose config` must read alike.
#
#   files        the project, in a folder named `shop` unless `folder` says otherwise
#   order        the files to merge, if not compose.yaml and compose.override.yaml
#   refused      words of Compose's refusal. Stackform must refuse too, unless `reported` is set
#   reported     words that Stackform's report must have among its changes of meaning
#   differences  each reason, with the lines that it explains. A line that is no longer so fails too

- name: short syntax
  files:
    nginx.conf: "worker_processes 2;\n"
    compose.yaml: |
      services:
        web:
          image: web:1
          entrypoint: /bin/start --fast
          command: serve "two words" 'single $$HOME' back\ slash
          environment: [A=1, B=two=parts, EMPTY=, "SPACED= x "]
          labels: [one=1, bare]
          ports: ["80:8080", "8443:8443/tcp", "127.0.0.1:9000:9001", "7000-7002:7100-7102", "5353:53/udp", 3000, "[::1]:6001:6001"]
          expose: [4000, "4001/udp", "4100-4102"]
          volumes: ["data:/var/data", "logs:/logs:ro", "./nginx.conf:/etc/nginx.conf:ro", /anonymous, "./src:/src"]
          tmpfs: /run
          depends_on: [worker]
          networks: [front, back]
          healthcheck: {test: curl -f localhost || exit 1, interval: 1m30s, timeout: 5s, retries: 4, start_period: 10s}
          restart: unless-stopped
          user: "1000:2000"
          working_dir: /app
          cpus: 1.5
          mem_limit: 1g
          mem_reservation: 256M
          extra_hosts: ["one:10.0.0.1", "two=10.0.0.2"]
          secrets: [token]
          configs: [motd]
        worker: {image: "worker:1", scale: 3, user: "1000", networks: [back], restart: "no"}
      volumes: {data: , logs: }
      networks: {front: , back: {internal: true}}
      secrets: {token: {file: ./token.txt}}
      configs: {motd: {content: hello}}

- name: long syntax
  files:
    site.conf: "listen 8080;\n"
    compose.yaml: |
      name: store
      services:
        web:
          image: web:1
          entrypoint: [/bin/start]
          command: [serve, two words, "$$(HOME)"]
          environment: {A: 1, B: true, C: "", D: "yes", E: 1.50, F: 0755, G: 1_000, H: 0x10, I: 22:22, J: 12345678901234567890}
          labels: {one: 1, blank: null}
          annotations: {note: text}
          ports:
            - {target: 8080, published: "80"}
            - {target: 53, published: 5353, protocol: udp, mode: host}
            - {target: 9001, published: "9000", host_ip: 127.0.0.1}
          volumes:
            - {type: volume, source: data, target: /var/data, read_only: true}
            - {type: bind, source: ./site.conf, target: /etc/site.conf}
            - {type: tmpfs, target: /scratch}
          depends_on:
            setup: {condition: service_completed_successfully}
            back_end: {condition: service_healthy, restart: true}
          networks: {default: {aliases: [www, site]}}
          healthcheck: {test: [CMD, /bin/check, --quick]}
          deploy:
            replicas: 2
            labels: {tier: web}
            resources: {limits: {cpus: "0.50", memory: 1536M}, reservations: {cpus: 0.25, memory: 128mb}}
          secrets: [{source: token, target: api-token}]
          configs: [{source: site, target: /etc/other.conf}]
          extra_hosts: {one: [10.0.0.1, 10.0.0.2]}
        setup: {build: {context: .}, restart: on-failure, entrypoint: [], command: [migrate]}
        back_end: {image: "api:1", expose: [8000], healthcheck: {test: [CMD-SHELL, exit 0], interval: 500ms}}
        unchecked: {image: "api:1", healthcheck: {disable: true}, environment: {API: "http://back_end:8000"}}
      volumes: {data: }
      secrets: {token: {file: ./token.txt}}
      configs: {site: {file: ./site.conf}}

- name: fields that imply a dependency
  files:
    compose.yaml: |
      services:
        web: {image: "web:1", links: ["api:backend"]}
        api: {image: "api:1", expose: [8000], volumes: ["data:/data"]}
        backup: {image: "backup:1", volumes_from: ["api:ro"]}
        debug: {image: "debug:1", pid: "service:web", ipc: "service:api"}
      volumes: {data: }

- name: paths that are not clean
  files:
    compose.yaml: |
      services:
        app: {image: "app:1", volumes: ["data:/var/data/", "logs:/var//logs/./x"]}
      volumes: {data: , logs: }

- name: values that Go prints its own way
  files:
    compose.yaml: |
      services:
        app: {image: "app:1", environment: {DAY: 2024-01-31, LARGE: 1234567.0}}
  differences:
    A date and a large decimal keep a spelling that their writer would know:
      - 'app.environment.DAY: Compose "2024-01-31 00:00:00 +0000 UTC", Stackform "2024-01-31"'
      - 'kubernetes app.containers[app].env[DAY].value: Compose "2024-01-31 00:00:00 +0000 UTC", Stackform "2024-01-31"'
      - 'cpln app.containers[app].env.DAY: Compose "2024-01-31 00:00:00 +0000 UTC", Stackform "2024-01-31"'
      - 'app.environment.LARGE: Compose "1.234567e+06", Stackform "1234567"'
      - 'kubernetes app.containers[app].env[LARGE].value: Compose "1.234567e+06", Stackform "1234567"'
      - 'cpln app.containers[app].env.LARGE: Compose "1.234567e+06", Stackform "1234567"'

- name: anchors and merge keys
  files:
    compose.yaml: |
      x-base: &base {image: "base:1", environment: &env {A: a, B: b}, user: "1"}
      x-more: &more {image: "more:1", working_dir: /more}
      services:
        one: {<<: [*base, *more], environment: {<<: *env, B: own}}
        two: *base

- name: every form of interpolation
  files:
    .env: "SET=value\nBLANK=\nTAG=1.10\nPORT=8000\n"
    compose.yaml: |
      services:
        app:
          image: app:${TAG}
          ports: ["${OUTER:-80}:${PORT}"]
          deploy: {replicas: "${COUNT:-2}", resources: {limits: {memory: "${MEMORY:-1g}"}}}
          command: run ${FLAGS:--a -b} $SET
          labels: ["${LABEL:-named}=x"]
          environment:
            PLAIN: $SET/${SET}x $SET_ $UNSET.
            DEFAULT: ${SET:-d} ${BLANK:-d} ${U1:-d} ${SET-d} ${BLANK-d} ${U2-d} ${U3:-}
            ALTERNATIVE: ${SET:+a} ${BLANK:+a} ${U4:+a} ${SET+a} ${BLANK+a} ${U5+a}
            REQUIRED: ${SET:?why} ${SET?why} ${BLANK?why}
            NESTED: ${U6:-${U7:-${SET}}} ${SET:+<${U8:-x}>} ${U9:-$SET-y}
            ESCAPED: $$SET $${SET} $$$SET $ $1 a$
            OPERATORS: ${U10-a:-b} ${U11:-a+b?c} ${U12:-http://x:1/?a=b}
            BRACES: '${U13:-{"a": 1}} ${SET:-{"a": 1}}'
            TEMPLATE: ${U14:-{{.Name}}}
            TEMPLATE_SET: ${SET:-{{.Name}}}
            EMPTY_BRACES: ${U15:-{}}
            SET:
            NOWHERE:

- name: a default that only one use has
  files:
    compose.yaml: |
      services:
        app: {image: "app:1", environment: {A: "${MODE:-fast}", B: "${MODE}"}}
  differences:
    One variable is one config entry, which has one default:
      - 'app.environment.B: Compose "", Stackform "fast"'
      - 'kubernetes app.containers[app].env[B].value: Compose "", Stackform "fast"'
      - 'cpln app.containers[app].env.B: Compose "", Stackform "fast"'

- name: the syntax of .env
  files:
    .env: &syntax |
      # A comment

      PLAIN=one two
        INDENTED = spaced
      export EXPORTED=yes
      COLON: value
      COMMENTED=value # comment
      HASH=a#b
      ONLY_HASH= # not a comment
      SINGLE='$PLAIN \n \' # kept'
      DOUBLE="$PLAIN\t\"q\" \$PLAIN \\ \x \0101 \07" # comment
      LINES="one
      two"
      FIRST="a" SECOND=b
      EARLIER=${PLAIN}!${MISSING:-d}
      TWICE=first
      TWICE=${TWICE}-second
      INNER=it's "so"
      DOLLARS=a$$b
      dotted.name-1=x
      UNICODE=é☃
    compose.yaml: |
      services:
        app:
          image: app:1
          environment: [PLAIN, INDENTED, EXPORTED, COLON, COMMENTED, HASH, ONLY_HASH, SINGLE, DOUBLE, LINES, FIRST, SECOND,
            EARLIER, TWICE, INNER, DOLLARS, dotted.name-1, UNICODE]

- name: the same syntax in an env_file
  files:
    app.env: *syntax
    compose.yaml: "services: {app: {image: 'app:1', env_file: app.env}}"

- name: a byte order mark and carriage returns
  files:
    .env: "\uFEFFA=1\r\nB='two'\r\n"
    compose.yaml: "services:\r\n  app: {image: 'app:1', environment: [A, B]}\r\n"

- name: the forms of env_file
  files:
    .env: "PROJECT=project\nHANDED=on\n"
    a.env: "A=a\nBOTH=a\nOWN=file\nPROJECT=file\nKEPT=a\nHANDED\n"
    env/b.env: "BOTH=b\nFROM_A=$A\nFROM_OWN=$OWN\nFROM_PROJECT=$PROJECT\nKEPT\n"
    raw.env: "RAW=\"$A\" # all of it\n# comment\n"
    compose.yaml: |
      services:
        app:
          image: app:1
          env_file: [a.env, {path: ./env/b.env}, {path: raw.env, format: raw}, {path: gone.env, required: false}, a.env]
          environment: {OWN: own}

- name: label_file
  files:
    .env: "PROJECT=project\n"
    a.labels: "a=1\nboth=a\nown=file\nquoted=\"x y\"\nbare\n"
    b.labels: "both=b\nearlier=${a}\nproject=<${PROJECT}>\n"
    compose.yaml: "services: {app: {image: 'app:1', label_file: a.labels, labels: {own: own}}}"
    compose.override.yaml: "services: {app: {label_file: [b.labels]}}"

- name: secrets by variable
  files:
    .env: "DB_PASSWORD=plum-tree-41\nAPI=pear-tree-42\nGREETING=hello\n"
    compose.yaml: |
      services:
        db: {image: "postgres:17", environment: {POSTGRES_PASSWORD: $DB_PASSWORD}}
        app: {image: "app:1", environment: {URL: "postgres://app:${DB_PASSWORD}@db/app"}, secrets: [api]}
      secrets: {api: {environment: API}}

- name: a name from the folder
  folder: _My Shop.v2
  files:
    compose.yaml: &named "services: {app: {image: 'app:1', environment: {NAME: $COMPOSE_PROJECT_NAME}}}"

- name: a name from the last file
  files:
    compose.yaml: "name: first\nservices: {app: {image: 'app:1', environment: [COMPOSE_PROJECT_NAME]}}"
    compose.override.yaml: "name: Second.${STAGE:-dev}\nservices: {}"

- name: a name from .env
  files:
    .env: COMPOSE_PROJECT_NAME=chosen
    compose.yaml: *named
    compose.override.yaml: "name: written\nservices: {}"

- name: a name that is its own variable
  files:
    compose.yaml: *named
    compose.override.yaml: "name: ${COMPOSE_PROJECT_NAME:-spare}\nservices: {}"

- name: profiles
  files:
    .env: COMPOSE_PROFILES=debug,tools
    compose.yaml: &profiles |
      services:
        app: {image: "app:1", profiles: []}
        debug: {image: "app:1", profiles: [other, debug]}
        idle: {image: "app:1", profiles: [other], ports: ["80:8080"]}

- name: every profile
  files: {.env: COMPOSE_PROFILES=*, compose.yaml: *profiles}

- name: an override file
  files:
    compose.yaml: |
      services:
        app:
          image: app:1
          entrypoint: [start, -v]
          command: [serve, -v]
          working_dir: /app
          environment: [A=1, B=2]
          labels: {a: "1", b: "2"}
          annotations: {a: "1"}
          ports: ["80:8080", "81:8081"]
          expose: [3000]
          volumes: ["one:/data", "one:/more"]
          cap_add: [CHOWN]
          tmpfs: /run
          extra_hosts: {one: 10.0.0.1}
          networks: {default: {aliases: [www]}}
          depends_on: {setup: {condition: service_completed_successfully}, test: {condition: service_completed_successfully}}
          healthcheck: {test: [CMD, one], interval: 5s}
          deploy: {resources: {limits: {cpus: "1"}}}
          configs: [command]
        setup: {image: "setup:1"}
        test: {image: "test:1", command: one}
      volumes: {one: }
      configs: {command: {content: one, name: x}}
    compose.override.yaml: |
      services:
        app:
          entrypoint: null
          command: work
          environment: {B: 3, C: 4}
          labels: [b=3]
          annotations: {a: null}
          ports: ["80:8080", {target: 8081, published: "81"}, "82:8082"]
          expose: ["3000", 3001]
          volumes: [{type: volume, source: two, target: /data}]
          cap_add: [CHOWN, KILL]
          tmpfs: [/run, /tmp]
          extra_hosts: ["two:10.0.0.2"]
          networks: [default, back]
          depends_on: [setup]
          healthcheck: {test: two}
          deploy: {resources: {limits: {memory: 1g}}}
        test: {user: "7"}
        added: {image: "added:1"}
      volumes: {two: }
      networks: {back: }
      configs: {command: {name: y}}

- name: reset and override
  order: [compose.yaml, second.yaml, third.yaml]
  files:
    compose.yaml: |
      services:
        app:
          image: app:1
          command: serve
          environment: {A: "1", B: "2"}
          labels: {a: "1"}
          ports: ["80:8080"]
          expose: [3000]
          healthcheck: {test: one, interval: 5s}
        gone: {image: "gone:1"}
        whole: {image: "whole:1", user: "1"}
        aliased: {image: "app:1", ports: ["81:8081"], expose: [3000]}
        child: {image: "app:1", expose: [5000]}
    second.yaml: |
      x-closed: &closed {ports: !reset []}
      x-exposed: &exposed !override [3002]
      services:
        app:
          command: !reset null
          environment: {A: !reset null}
          labels: !override {b: "2"}
          ports: !reset []
          expose: !override [3001]
          healthcheck: !override {test: two}
        gone: !reset null
        whole: !override {image: "whole:2", expose: !override [5001]}
        aliased: {<<: *closed, expose: *exposed}
        parent: {image: "app:2", expose: !override [5001]}
        child: {extends: parent}
    third.yaml: |
      services:
        app: {ports: ["82:8082"], labels: {c: "3"}}

- name: reset of one variable in a list
  files:
    compose.yaml: "services: {app: {image: 'app:1', environment: [A=1, B=2]}}"
    compose.override.yaml: "services: {app: {environment: {A: !reset null}}}"
  differences:
    Compose overlooks the reset only where the earlier file has a list:
      - 'app.environment.A: Compose "1", Stackform nothing'
      - 'kubernetes app.containers[app].env[A].value: Compose "1", Stackform nothing'
      - 'cpln app.containers[app].env.A: Compose "1", Stackform nothing'

- name: several documents in a file
  files:
    compose.yaml: |
      services:
        base: {image: "base:1", user: "1"}
        app: {extends: base, expose: [1000]}
      ---
      services:
        base: {user: "2"}
        app: {expose: !override [2000]}

- name: an override in another folder
  order: [compose.yaml, prod/more.yaml]
  files:
    compose.yaml: "services: {app: {image: 'app:1'}}"
    prod/more.yaml: "services: {app: {env_file: app.env, volumes: ['./app.conf:/app.conf']}}"
    app.env: FROM=project
    app.conf: project
    prod/app.env: FROM=beside
    prod/app.conf: beside

- name: extends
  files:
    .env: TAG=project
    compose.yaml: |
      services:
        web:
          extends: {file: ../common/base.yaml, service: middle}
          environment: {B: web}
          expose: [3001]
        worker: {extends: web, command: work, expose: !reset [], labels: !override {own: "1"}}
        last: {extends: {service: worker}, depends_on: [web]}
    app.env: FROM=project
    ../common/base.yaml: |
      services:
        middle: {extends: {file: deep/root.yaml, service: root}, env_file: app.env, environment: [A=middle, B=middle], expose: [3000]}
        unused: {image: "unused:1"}
    ../common/.env: TAG=common
    ../common/app.env: FROM=common
    ../common/deep/root.yaml: |
      services:
        root: {image: "root:$TAG", command: serve, labels: [a=1], volumes: ["./app.conf:/app.conf"]}
    ../common/deep/app.conf: deep
    app.conf: project

- name: include
  files:
    .env: "ZONE=eu\nPART=shop\n"
    compose.yaml: |
      include: [mail/compose.yaml, "${PART}/compose.yaml"]
      services:
        app: {image: "app:1", environment: {SEEN: "<$TAG>"}, depends_on: [mail]}
        copy: {extends: mail}
        store: {user: "5"}
    mail/.env: "TAG=m1\nZONE=us\nMOTD=hello\n"
    mail/app.env: "FROM=mail\nIN_FILE=<$ZONE>\n"
    mail/app.conf: mail
    mail/compose.yaml: |
      name: mail
      include: [../common.yaml]
      services:
        mail:
          image: mail:$TAG
          env_file: app.env
          environment: [TAG, ZONE, PROJECT=$COMPOSE_PROJECT_NAME]
          volumes: ["./app.conf:/app.conf", "./data:/data"]
    shop/.env: TAG=s2
    shop/app.conf: shop
    shop/compose.yaml: |
      include: [../common.yaml]
      services:
        store:
          image: store:$TAG
          volumes: [{type: bind, source: data, target: /data}]
          configs: [settings]
      configs: {settings: {file: app.conf}}
    common.yaml: "services: {common: {image: 'common:1', expose: [9000], cap_add: [KILL]}}"

- name: the long form of include
  files:
    compose.yaml: |
      include:
        - {path: parts/one.yaml, project_directory: site}
        - {path: [parts/two.yaml, more/two.yaml], env_file: [first.env, second.env]}
        - {path: parts/three.yaml, env_file: /dev/null}
    first.env: "TAG=first\nONLY=first\n"
    second.env: TAG=$TAG-second
    parts/one.yaml: "services: {one: {image: 'one:$TAG', env_file: app.env}}"
    parts/two.yaml: "services: {two: {image: 'two:$TAG', expose: [1000]}}"
    more/two.yaml: "services: {two: {env_file: app.env, environment: [ONLY], expose: !override [2000]}}"
    parts/three.yaml: "services: {three: {image: 'three:${TAG:-none}'}}"
    parts/.env: TAG=parts
    parts/app.env: FROM=parts
    more/app.env: FROM=more
    site/.env: TAG=site
    site/app.env: FROM=site

- name: a bare name in an included project's map
  files:
    compose.yaml: "include: [part/compose.yaml]"
    part/.env: MODE=fast
    part/compose.yaml: "services: {app: {image: 'app:1', environment: {MODE: }}}"
  differences:
    Compose overlooks the included .env only where the name is in a map:
      - 'app.environment.MODE: Compose "", Stackform "fast"'
      - 'kubernetes app.containers[app].env[MODE].value: Compose "", Stackform "fast"'
      - 'cpln app.containers[app].env.MODE: Compose "", Stackform "fast"'

# What Compose refuses.

- name: broken YAML
  files: {compose.yaml: "services: {app: {image: [}"}
  refused: yaml
- name: a key that is there twice
  files: {compose.yaml: "services: {app: {image: a, image: b}}"}
  refused: already defined
- name: an open quote in .env
  files: {compose.yaml: &plain "services: {app: {image: 'app:1'}}", .env: "A='open\n"}
  refused: unterminated
- name: a space in a name in .env
  files: {compose.yaml: *plain, .env: "A B=1\n"}
  refused: cannot contain a space
- name: an open brace in .env
  files: {compose.yaml: *plain, .env: "A=${B\n"}
  refused: Invalid template
- name: an open brace
  files: {compose.yaml: "services: {app: {image: 'app:1', environment: {A: '${B'}}}"}
  refused: invalid interpolation
  reported: has no }
- name: a substitution that only a shell has
  files: {compose.yaml: "services: {app: {image: 'app:1', environment: {A: '${B/x/y}'}}}"}
  refused: invalid interpolation
  reported: Compose refuses this
- name: a required variable with no value
  files: {compose.yaml: "services: {app: {image: 'app:${TAG:?say which}'}}"}
  refused: required variable
  differences:
    It becomes config with no default, which Pulumi requires:
      - &lenient only Compose refuses it, and the report does not say why
- name: a missing env_file
  files: {compose.yaml: "services: {app: {image: 'app:1', env_file: gone.env}}"}
  refused: not found
  reported: gone.env was not supplied
- name: an env_file of an unknown format
  files: {compose.yaml: "services: {app: {image: 'app:1', env_file: [{path: a.env, format: toml}]}}", a.env: A=1}
  refused: unsupported env_file format
  reported: format
- name: a missing label_file
  files: {compose.yaml: "services: {app: {image: 'app:1', label_file: gone}}"}
  refused: not found
  reported: gone was not supplied
- name: a missing include
  files: {compose.yaml: "include: [gone.yaml]\nservices: {app: {image: 'app:1'}}"}
  refused: no such file
  reported: gone.yaml was not supplied
- name: includes in a circle
  files: {compose.yaml: "include: [other.yaml]\nservices: {app: {image: 'app:1'}}", other.yaml: "include: [compose.yaml]"}
  refused: cycle
  reported: circle
- name: extends in a circle
  files: {compose.yaml: "services: {one: {image: 'app:1', extends: two}, two: {extends: one}}"}
  refused: Circular
  reported: circle
- name: extends of a missing service
  files: {compose.yaml: "services: {app: {image: 'app:1', extends: gone}}"}
  refused: not found
  reported: has no service gone
- name: no image
  files: {compose.yaml: "services: {app: {command: go}}"}
  refused: neither an image
  reported: neither image nor build
- name: a mistyped field
  files: {compose.yaml: "services: {app: {image: 'app:1', enviroment: [A=1]}}"}
  refused: not allowed
  reported: enviroment
- name: a map in a list of variables
  files: {compose.yaml: "services: {app: {image: 'app:1', environment: [{A: 1}]}}"}
  refused: unexpected type
  reported: only text
- name: a dependency on a missing service
  files: {compose.yaml: "services: {app: {image: 'app:1', depends_on: [gone]}}"}
  refused: undefined service
  reported: named gone
- name: dependencies in a circle
  files: {compose.yaml: "services: {one: {image: 'app:1', depends_on: [two]}, two: {image: 'app:1', depends_on: [one]}}"}
  refused: cycle
  reported: circle
- name: an undeclared volume
  files: {compose.yaml: "services: {app: {image: 'app:1', volumes: ['data:/data']}}"}
  refused: undefined volume
  differences:
    The name alone says enough to make a disk:
      - *lenient
- name: an undeclared network
  files: {compose.yaml: "services: {app: {image: 'app:1', networks: [back]}}"}
  refused: undefined network
  differences:
    The name alone says who may call whom:
      - *lenient
- name: an undeclared secret
  files: {compose.yaml: "services: {app: {image: 'app:1', secrets: [gone]}}"}
  refused: undefined secret
  reported: named gone
- name: a port that is no number
  files: {compose.yaml: "services: {app: {image: 'app:1', ports: ['80:http']}}"}
  refused: invalid
  reported: services.app.ports[0]
- name: a health check of no known kind
  files: {compose.yaml: "services: {app: {image: 'app:1', healthcheck: {test: [curl, localhost]}}}"}
  refused: must start
  reported: CMD-SHELL
- name: two counts of replicas
  files: {compose.yaml: "services: {app: {image: 'app:1', scale: 2, deploy: {replicas: 3}}}"}
  refused: distinct values
  differences:
    deploy.replicas wins, and the report lists scale as left out:
      - *lenient
- name: the first layout
  files: {compose.yaml: "app: {image: 'app:1', ports: ['80:8080']}"}
  refused: not allowed
  differences:
    Files from before Compose had a services key are still in use:
      - *lenient
