//! The `fn::` calls.

use super::{Printer, collections::is_input_collection};
use crate::{
    languages::nominal::{awaited, json_of},
    layout::Doc,
    lowered::{Builtin, Expr, Timing},
    sdk::Type,
};

impl Printer<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Doc {
        let template = match (builtin, arguments) {
            (Builtin::ToJson, [value]) if value.timing != Timing::Plain => {
                let json = json_of(value).map(|json| self.value(&json));
                return self.accept(json);
            }
            // The outputs inside an untyped value have to be awaited: each has its own mark, and a
            // reference into the value expects none of them.
            (Builtin::Secret | Builtin::Unsecret, [value])
                if value.timing == Timing::Mixed
                    && (builtin == Builtin::Unsecret
                        || (value.ty.is_data() && value.is_collection_literal())) =>
            {
                let whole = awaited(value, None).map(|whole| self.value(&whole));
                let whole = self.accept(whole);
                let template = if builtin == Builtin::Secret {
                    "Output.CreateSecret($0)"
                } else {
                    "Output.Unsecret($0)"
                };
                return self.phrase(template, [whole]);
            }
            (Builtin::Secret, [value])
                if value.is_collection_literal() && is_input_collection(value) =>
            {
                "Output.CreateSecret($0.ToOutput())"
            }
            (Builtin::Secret, [value]) if value.ty == Type::Any && !value.is_output() => {
                "Output.CreateSecret<object>($0)"
            }
            (Builtin::Secret, _) => "Output.CreateSecret($0)",
            (Builtin::Unsecret, _) => "Output.Unsecret($0)",
            (Builtin::ToJson, _) => "ToJson($0)",
            (Builtin::Join, _) => "string.Join($0, $1)",
            (Builtin::Split, _) => "$1.Split($0)",
            (Builtin::Select, _) => "$1[$0]",
            (Builtin::Length, _) => "$0.Count()",
            (Builtin::SingleOrNone, _) => "AsList($0).SingleOrDefault()",
            (Builtin::ToBase64, _) => "Convert.ToBase64String(Encoding.UTF8.GetBytes($0))",
            (Builtin::FromBase64, _) => "Encoding.UTF8.GetString(Convert.FromBase64String($0))",
            (Builtin::Sha1, _) => {
                "Convert.ToHexString(SHA1.HashData(Encoding.UTF8.GetBytes($0))).ToLowerInvariant()"
            }
            // ReadAllText would drop a byte order mark.
            (Builtin::ReadFile, _) => "Encoding.UTF8.GetString(File.ReadAllBytes($0))",
            (Builtin::FileBase64, _) => "Convert.ToBase64String(File.ReadAllBytes($0))",
            (Builtin::FileBase64Sha256, _) => {
                "Convert.ToBase64String(SHA256.HashData(File.ReadAllBytes($0)))"
            }
            (Builtin::StringAsset, _) => "new StringAsset($0)",
            (Builtin::FileAsset, _) => "new FileAsset($0)",
            (Builtin::RemoteAsset, _) => "new RemoteAsset($0)",
            (Builtin::FileArchive, _) => "new FileArchive($0)",
            (Builtin::RemoteArchive, _) => "new RemoteArchive($0)",
            (Builtin::AssetArchive, [assets]) => {
                let assets = self.collection_of_assets(assets);
                return self.phrase("new AssetArchive($0)", [assets]);
            }
            (Builtin::AssetArchive, _) => return Doc::default(),
            (Builtin::StackOutput, _) => "$0.GetOutput($1)",
            (Builtin::Project, _) => "Deployment.Instance.ProjectName",
            (Builtin::Stack, _) => "Deployment.Instance.StackName",
            (Builtin::Organization, _) => "Deployment.Instance.OrganizationName",
            (Builtin::WorkingDirectory, _) => "Directory.GetCurrentDirectory()",
            (Builtin::RootDirectory, _) => "Deployment.Instance.RootDirectory",
        };
        let arguments: Vec<Doc> = arguments.iter().map(|argument| self.present(argument)).collect();
        self.phrase(template, arguments)
    }
}
