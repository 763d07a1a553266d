// Package programs pins the real SDKs that exported Go programs are checked against.
package programs

import (
	_ "github.com/pulumi/pulumi-gcp/sdk/v10/go/gcp"
	_ "github.com/pulumi/pulumi-kubernetes/sdk/v4/go/kubernetes"
	_ "github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
)
