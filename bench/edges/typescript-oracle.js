import { dirname, join, relative } from "node:path";
import ts from "typescript5";

const FALLBACK = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
};

/** What the compiler says each call in these files refers to. See `scoreEdges` for the records. */
export function typescriptCalls(root, paths) {
  const config = ts.findConfigFile(dirname(join(root, paths[0])), ts.sys.fileExists);
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  const own = config && ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options;
  const options = { ...own, ...FALLBACK, allowJs: true, jsx: ts.JsxEmit.Preserve, composite: false };
  const program = ts.createProgram(
    paths.map((path) => join(root, path)),
    options,
  );
  const checker = program.getTypeChecker();

  const calls = [];
  for (const path of paths) {
    const visit = (node) => {
      const name = calleeName(node);
      const declarations = (name && referent(checker, name)?.declarations) ?? [];
      const targets = declarations.map((declaration) => ({
        path: relative(root, declaration.getSourceFile().fileName),
        name: declaration.name?.text ?? "default",
        isCallable: isCallable(declaration),
      }));
      if (targets.length > 0) calls.push({ path, name: name.text, targets });
      ts.forEachChild(node, visit);
    };
    visit(program.getSourceFile(join(root, path)));
  }
  return calls;
}

function calleeName(node) {
  const isCall = ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isDecorator(node);
  let callee = isCall ? node.expression : ts.isJsxOpeningLikeElement(node) ? node.tagName : node.tag;
  if (callee && ts.isNonNullExpression(callee)) callee = callee.expression;
  const name = callee && ts.isPropertyAccessExpression(callee) ? callee.name : callee;
  return name && ts.isMemberName(name) ? name : undefined;
}

function referent(checker, name) {
  let symbol = checker.getSymbolAtLocation(name);
  const declaration = symbol?.valueDeclaration;
  if (declaration && ts.isShorthandPropertyAssignment(declaration))
    symbol = checker.getShorthandAssignmentValueSymbol(declaration);
  // A destructured name is a local variable to the compiler. What it was taken from is the better answer.
  if (declaration && ts.isBindingElement(declaration) && ts.isObjectBindingPattern(declaration.parent)) {
    symbol = checker
      .getTypeAtLocation(declaration.parent)
      .getProperty((declaration.propertyName ?? declaration.name).getText());
  }
  return symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

function isCallable(declaration) {
  const value = declaration.initializer;
  if (value && (ts.isArrowFunction(value) || ts.isFunctionExpression(value))) return true;
  return ts.isFunctionLike(declaration) || ts.isClassLike(declaration);
}
