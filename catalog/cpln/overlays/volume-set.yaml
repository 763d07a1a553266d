type: cpln:VolumeSet
fields:
  fileSystemType: {label: File system, default: ext4}
