//! Printing and combining the values of open enums.

/// Gives an enum its `name`, its conversion to a status code, and its printed forms.
macro_rules! named {
    ($enum:ident, $print:ident, [$($member:ident: $name:literal,)*]) => {
        impl $enum {
            /// The value's name, if it has one.
            pub const fn name(self) -> Option<&'static str> {
                match self {
                    $(Self::$member => Some($name),)*
                    #[allow(unreachable_patterns)]
                    _ => None,
                }
            }
        }

        impl From<$enum> for i64 {
            fn from(value: $enum) -> i64 {
                value.0 as i128 as i64
            }
        }

        impl core::fmt::Display for $enum {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let names = [$((Self::$member.0 as i128, $name),)*];
                f.pad(&$crate::runtime::$print(stringify!($enum), self.0 as i128, &names))
            }
        }

        impl core::fmt::Debug for $enum {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(self, f)
            }
        }
    };
}

/// Lets an enum's values combine as bits.
macro_rules! flags {
    ($enum:ident) => {
        impl $enum {
            /// Whether all of `other`'s bits are set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        impl core::ops::BitOr for $enum {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }
    };
}

pub(crate) use {flags, named};

pub(crate) fn print_value(kind: &str, value: i128, names: &[(i128, &str)]) -> String {
    let known = names.iter().find(|(number, _)| *number == value);
    known.map_or_else(|| format!("{kind}({value})"), |(_, name)| (*name).to_owned())
}

pub(crate) fn print_flags(kind: &str, mut value: i128, names: &[(i128, &str)]) -> String {
    let mut parts = Vec::new();
    for &(bits, name) in names {
        if bits != 0 && value & bits == bits {
            parts.push(name.to_owned());
            value &= !bits;
        }
    }
    if value != 0 || parts.is_empty() {
        parts.push(print_value(kind, value, names));
    }
    parts.join("|")
}
