type: cpln:Identity
title: Identity
autoName: {path: name, random: 7}
importIds: ["{gvc}:{name}"]
fields:
  name:
    label: Name
    limits:
      # terraform-provider-cpln, internal/provider/validators
      cpln/name:
        maxLength: 63
        pattern: ^[a-z][-a-z0-9]+[a-z0-9]$
        message: "{label} must be 3 or more lower-case letters, digits and dashes, start with a letter and not end with a dash."
