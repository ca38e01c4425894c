package walk

import (
	"reflect"
	"slices"

	"walkthrough/internal/result"
	"walkthrough/internal/secret"
)

// maskRecord hides the secrets in a record, in place. What programs read by name keeps its spelling.
func maskRecord(vault *secret.Vault, record *result.Step) {
	kept := *record
	record.Behaviors = nil
	kept.Evidence.Screenshots = slices.Clone(record.Evidence.Screenshots)
	mask(vault, record)
	record.ID, record.Behaviors, record.Surface, record.Fingerprint = kept.ID, kept.Behaviors, kept.Surface, kept.Fingerprint
	for i, shot := range kept.Evidence.Screenshots {
		record.Evidence.Screenshots[i].File = shot.File
	}
}

// mask hides the secrets in every text that can be reached from a record. It
// goes by reflection so that a field added later cannot be forgotten. Named
// string types, such as verdicts, are the program's own words.
func mask[T any](vault *secret.Vault, record *T) { maskValue(vault, reflect.ValueOf(record)) }

func maskValue(vault *secret.Vault, v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if v.Len() > 0 && v.CanSet() && v.Type() == reflect.TypeFor[string]() {
			v.SetString(vault.Mask(v.String()))
		}
	case reflect.Pointer:
		maskValue(vault, v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			maskValue(vault, v.Field(i))
		}
	case reflect.Slice:
		for i := range v.Len() {
			maskValue(vault, v.Index(i))
		}
	case reflect.Map:
		texts, _ := v.Interface().(map[string]string)
		for name, text := range texts {
			texts[name] = vault.Mask(text)
		}
	}
}
