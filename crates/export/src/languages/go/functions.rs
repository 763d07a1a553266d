//! Functions that a Go program gets at its end, for what takes more than an expression there.
//! They fail as the SDK's own `Require` does, by a panic.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Function {
    Convert,
    FileBase64Sha256,
    FromBase64,
    ReadFile,
    RequireObject,
    Sha1Hex,
    SingleOrNone,
    ToJson,
    WorkingDirectory,
}

impl Function {
    pub const ALL: [Self; 9] = [
        Self::Convert,
        Self::FileBase64Sha256,
        Self::FromBase64,
        Self::ReadFile,
        Self::RequireObject,
        Self::Sha1Hex,
        Self::SingleOrNone,
        Self::ToJson,
        Self::WorkingDirectory,
    ];

    pub fn name(self) -> &'static str {
        let signature = self.definition().split_once("func ").unwrap_or_default().1;
        signature.split(['(', '[']).next().unwrap_or_default()
    }

    pub fn imports(self) -> &'static [&'static str] {
        match self {
            Self::Convert | Self::ToJson => &["encoding/json"],
            Self::FileBase64Sha256 => &["crypto/sha256", "encoding/base64", "os"],
            Self::FromBase64 => &["encoding/base64"],
            Self::ReadFile | Self::WorkingDirectory => &["os"],
            Self::RequireObject => &[],
            Self::Sha1Hex => &["crypto/sha1", "encoding/hex"],
            Self::SingleOrNone => &["fmt"],
        }
    }

    pub fn definition(self) -> &'static str {
        match self {
            Self::Convert => {
                "// convert gives a value that is shaped like JSON another type of the same shape.
func convert[T any](value any) (converted T) {
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, &converted)
	}
	if err != nil {
		panic(err)
	}
	return converted
}"
            }
            Self::FileBase64Sha256 => {
                "func fileBase64Sha256(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		panic(err)
	}
	sum := sha256.Sum256(data)
	return base64.StdEncoding.EncodeToString(sum[:])
}"
            }
            Self::FromBase64 => {
                "func fromBase64(encoded string) string {
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		panic(err)
	}
	return string(data)
}"
            }
            Self::ReadFile => {
                "func readFile(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		panic(err)
	}
	return string(data)
}"
            }
            Self::RequireObject => {
                "func requireObject[T any](cfg *config.Config, key string) (value T) {
	cfg.RequireObject(key, &value)
	return value
}"
            }
            Self::Sha1Hex => {
                "func sha1Hex(text string) string {
	sum := sha1.Sum([]byte(text))
	return hex.EncodeToString(sum[:])
}"
            }
            Self::SingleOrNone => {
                r#"func singleOrNone[T any](items []T) any {
	switch len(items) {
	case 0:
		return nil
	case 1:
		return items[0]
	default:
		panic(fmt.Sprintf("expected at most one item, but found %d", len(items)))
	}
}"#
            }
            Self::ToJson => {
                "func toJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}"
            }
            Self::WorkingDirectory => {
                "func workingDirectory() string {
	directory, err := os.Getwd()
	if err != nil {
		panic(err)
	}
	return directory
}"
            }
        }
    }
}
