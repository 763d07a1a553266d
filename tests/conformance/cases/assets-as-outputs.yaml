files: {site/index.html: hello}
---
name: assets
runtime: yaml
variables:
  page: {"fn::fileAsset": site/index.html}
resources:
  shop: {type: "cpln:Gvc"}
outputs:
  text: {"fn::stringAsset": "made for ${shop.name}"}
  remote: {"fn::remoteAsset": "https://example.com/a.txt"}
  folder: {"fn::fileArchive": site}
  bundle:
    fn::assetArchive:
      index.html: {"fn::fileAsset": site/index.html}
      vendor: {"fn::remoteArchive": "https://example.com/vendor.zip"}
  file: ${page}
