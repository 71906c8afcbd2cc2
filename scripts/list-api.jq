# Turns Clang's syntax tree of the public headers into lines. Fields carry their position and
# enumerators their value, so that an insertion shows as a change to those that follow.

def members($kind): [.inner[]? | select(.kind == $kind)];
def stated_value: first(.. | objects | select(.kind == "ConstantExpr") | .value | tonumber);

.inner[]
| select(.name // "" | startswith("sp_"))
| .name as $name
| if .kind == "FunctionDecl" then
    "\(if .inline then "inline" else "function" end) \($name): \(.type.qualType)"
  elif .kind == "RecordDecl" then
    members("FieldDecl") | to_entries[]
    | "field \($name) \(.key + 100 | tostring | .[1:]) \(.value.name): \(.value.type.qualType)"
  elif .kind == "EnumDecl" then
    foreach members("EnumConstantDecl")[] as $member (-1; ($member | stated_value) // . + 1;
      "enum \($name) \($member.name) = \(.)")
  elif .kind == "TypedefDecl" then
    "type \($name): \(.type.qualType)"
  else
    "variable \($name): \(.type.qualType)"
  end
