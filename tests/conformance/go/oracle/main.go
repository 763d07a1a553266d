// Command oracle runs the Pulumi YAML project in the working directory as `pulumi up` would: the
// CLI's own code reads Pulumi.yaml and merges its config, and the real YAML language host runs
// the program. The resource monitor and the stack config come from the usual PULUMI_* variables.
//
// Usage: oracle SCHEMA.json...
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"

	"github.com/pulumi/esc"
	"github.com/pulumi/pulumi-yaml/pkg/server"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/config"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
	"github.com/pulumi/pulumi/sdk/v3/go/common/workspace"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	codegenrpc "github.com/pulumi/pulumi/sdk/v3/proto/go/codegen"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/structpb"
)

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, schemaFiles []string) error {
	directory, err := os.Getwd()
	if err != nil {
		return err
	}
	project, err := workspace.LoadProject("Pulumi.yaml")
	if err != nil {
		return err
	}
	if err := tokens.ValidateProjectName(string(project.Name)); err != nil {
		return err
	}
	request := &pulumirpc.RunRequest{
		Project:        string(project.Name),
		Stack:          os.Getenv("PULUMI_STACK"),
		Organization:   os.Getenv("PULUMI_ORGANIZATION"),
		MonitorAddress: os.Getenv("PULUMI_MONITOR"),
		Info: &pulumirpc.ProgramInfo{
			RootDirectory:    directory,
			ProgramDirectory: directory,
			Options:          &structpb.Struct{},
		},
	}
	if err := configure(ctx, project, request); err != nil {
		return err
	}
	if request.LoaderTarget, err = serveSchemas(schemaFiles); err != nil {
		return err
	}
	response, err := server.NewLanguageHost(os.Getenv("PULUMI_ENGINE"), "").Run(ctx, request)
	if err != nil {
		return err
	}
	if response.Bail || response.Error != "" {
		return errors.New("the program failed. " + response.Error)
	}
	return nil
}

// configure puts the stack's config, completed from the project's, into the request.
func configure(ctx context.Context, project *workspace.Project, request *pulumirpc.RunRequest) error {
	var given map[string]string
	var secretKeys []string
	if err := errors.Join(
		json.Unmarshal([]byte(os.Getenv("PULUMI_CONFIG")), &given),
		json.Unmarshal([]byte(os.Getenv("PULUMI_CONFIG_SECRET_KEYS")), &secretKeys),
	); err != nil {
		return err
	}
	stack := config.Map{}
	for name, text := range given {
		key, err := config.ParseKey(name)
		if err != nil {
			return err
		}
		switch {
		case slices.Contains(secretKeys, name):
			stack[key] = config.NewSecureValue(text)
		case text != "" && (text[0] == '[' || text[0] == '{') && json.Valid([]byte(text)):
			stack[key] = config.NewObjectValue(text)
		default:
			stack[key] = config.NewValue(text)
		}
	}
	err := workspace.ValidateStackConfigAndApplyProjectConfig(
		ctx, request.Stack, project, esc.Value{}, stack, config.NopEncrypter, config.NopDecrypter)
	if err != nil {
		return err
	}
	request.Config = map[string]string{}
	for key, value := range stack {
		if request.Config[key.String()], err = value.Value(config.NopDecrypter); err != nil {
			return err
		}
		if value.Secure() {
			request.ConfigSecretKeys = append(request.ConfigSecretKeys, key.String())
		}
	}
	return nil
}

// schemas stands in for the provider plugins, which the engine asks for their package schemas.
type schemas struct {
	codegenrpc.UnimplementedLoaderServer
	byName map[string][]byte
}

func (s *schemas) GetSchema(_ context.Context, request *codegenrpc.GetSchemaRequest) (*codegenrpc.GetSchemaResponse, error) {
	text, ok := s.byName[request.Package]
	if !ok {
		return nil, fmt.Errorf("no schema was given for the package %q", request.Package)
	}
	return &codegenrpc.GetSchemaResponse{Schema: text}, nil
}

func serveSchemas(files []string) (string, error) {
	builtIn, err := schema.DefaultPulumiPackage.MarshalJSON()
	if err != nil {
		return "", err
	}
	loader := &schemas{byName: map[string][]byte{"pulumi": builtIn}}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		var header struct{ Name string }
		if err := json.Unmarshal(text, &header); err != nil {
			return "", fmt.Errorf("%s: %w", file, err)
		}
		loader.byName[header.Name] = text
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	rpc := grpc.NewServer()
	codegenrpc.RegisterLoaderServer(rpc, loader)
	go rpc.Serve(listener)
	return listener.Addr().String(), nil
}
