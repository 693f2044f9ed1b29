// Package abi embeds Pier's header and profile, which are piergen's default input. It is the only
// product code that knows Pier.
package abi

import _ "embed"

// The names under which messages show the embedded files, and the table that the profile applies to.
const (
	HeaderName  = "abi.h"
	ProfileName = "pier.toml"
	Table       = "PierApi"
)

// Header is the text of abi.h.
//
//go:embed abi.h
var Header string

// Profile is the text of pier.toml.
//
//go:embed pier.toml
var Profile string

// ManifestName is the file by which the host finds a mod.
const ManifestName = "manifest.json"

// Manifest is a text/template of that file. It takes .Name and .DLL, and a function json that quotes them.
//
//go:embed manifest.json.tmpl
var Manifest string
