# Real files that Compose refuses or reads in another way, in the terms of cases.yaml.

docker__awesome-compose__plex_compose.yaml:
  refused: empty section between colons
  reported: services.plex.volumes[0]
netbox-community__netbox-docker__docker-compose.yaml: &lacks-env-file
  refused: not found
  reported: was not supplied
nickjj__docker-flask-example__compose.yaml: *lacks-env-file
