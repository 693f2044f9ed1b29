package plan

// Receiver is a type whose methods are wrappers with their leading inputs bound. It holds its own
// copy of some identifiers, and the way to the host, so it stays valid across ticks.
type Receiver struct {
	Decl
	// Handle is set if the methods hang on that owned handle's type. Fields then has the handle alone,
	// and there are no Constructors.
	Handle       *Handle
	Fields       []*Field
	Constructors []*Constructor
	Methods      []*Method
}

// Constructor is a method of the host that makes a Receiver. It calls nothing and cannot fail.
type Constructor struct {
	Decl
	Params []*Field
	// Values has one entry for each of the receiver's Fields.
	Values []*Expr
}

// Method calls one wrapper, and has its thread rule and its results.
type Method struct {
	Decl
	Func *Func
	// Params has the inputs of Func that the caller still gives.
	Params []*Arg
	// Args has one entry for each of Func.Inputs.
	Args []*Expr
	// AsBool says that Func's only output, a number, is given as a bool: true unless it is 0.
	AsBool bool
}

// ExprKind is the form of an Expr.
type ExprKind string

// The forms of an Expr.
const (
	ExprField  ExprKind = "field"  // In a method: the receiver's Fields[Index].
	ExprParam  ExprKind = "param"  // The method's or constructor's Params[Index].
	ExprMember ExprKind = "member" // Member of Value.Enum.
	ExprRecord ExprKind = "record" // In a constructor: Value.Record, with Fields for its visible fields.
	ExprZero   ExprKind = "zero"   // In a constructor: zero or empty; never of a record.
)

// Expr says where a value comes from.
type Expr struct {
	Kind   ExprKind
	Value  *Value
	Index  int
	Member *Member
	Fields []*Expr
}

// Owner gives the type that has a receiver's methods.
func (r *Receiver) Owner() *Decl {
	if r.Handle != nil {
		return &r.Handle.Decl
	}
	return &r.Decl
}
