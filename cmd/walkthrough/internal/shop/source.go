package shop

import "embed"

// Source is the shop's own code and API document, which the demo gives to the planner as evidence.
//
//go:embed shop.go session.go orders.go receipt.go api.go openapi.yaml
var Source embed.FS

//go:embed pages
var pages embed.FS
