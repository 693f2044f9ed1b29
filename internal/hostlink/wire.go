package hostlink

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// Encode appends values in the test host's form: a tag, 8 bytes, and any content.
// A value is nil, an int64, an int, a bool, a float64, a string, or a []any of values.
func Encode(to []byte, values ...any) []byte {
	put := func(tag byte, word uint64) { to = binary.LittleEndian.AppendUint64(append(to, tag), word) }
	for _, value := range values {
		switch value := value.(type) {
		case nil:
			put('n', 0)
		case int:
			put('i', uint64(value))
		case int64:
			put('i', uint64(value))
		case bool:
			put('i', map[bool]uint64{true: 1}[value])
		case float64:
			put('f', math.Float64bits(value))
		case string:
			put('s', uint64(len(value)))
			to = append(to, value...)
		case []any:
			put('l', uint64(len(value)))
			to = Encode(to, value...)
		default:
			panic(fmt.Sprintf("the test host takes no %T", value))
		}
	}
	return to
}

var errGarbled = errors.New("the test host sent a garbled message; the mod may have overwritten its memory")

// Decode reads all the values in data. Integers come as int64.
func Decode(data []byte) ([]any, error) {
	values := []any{}
	for len(data) > 0 {
		value, err := decodeOne(&data)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

func decodeOne(data *[]byte) (any, error) {
	if len(*data) < 9 {
		return nil, errGarbled
	}
	tag, word := (*data)[0], binary.LittleEndian.Uint64((*data)[1:])
	*data = (*data)[9:]
	switch {
	case tag == 'n':
		return nil, nil
	case tag == 'i':
		return int64(word), nil
	case tag == 'f':
		return math.Float64frombits(word), nil
	case word > uint64(len(*data)):
	case tag == 's':
		text := string((*data)[:word])
		*data = (*data)[word:]
		return text, nil
	case tag == 'l':
		list := make([]any, word)
		for i := range list {
			var err error
			if list[i], err = decodeOne(data); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	return nil, errGarbled
}
