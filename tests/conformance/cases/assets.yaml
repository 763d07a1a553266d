refused: {targets: [csharp, java, kotlin, kotlin-dsl], path: "resources.holder.properties.metadata.managedFields[0].fieldsV1"}
files: {site/index.html: hello}
---
name: assets
runtime: yaml
variables:
  page: {"fn::fileAsset": site/index.html}
resources:
  shop: {type: "cpln:Gvc"}
  holder:
    type: kubernetes:core/v1:ConfigMap
    properties:
      metadata:
        managedFields:
          - fieldsV1:
              text: {"fn::stringAsset": "made for ${shop.name}"}
              remote: {"fn::remoteAsset": "https://example.com/a.txt"}
              folder: {"fn::fileArchive": site}
              bundle:
                fn::assetArchive:
                  index.html: {"fn::fileAsset": site/index.html}
                  vendor: {"fn::remoteArchive": "https://example.com/vendor.zip"}
              file: ${page}
