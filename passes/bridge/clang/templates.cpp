#include "bridge/clang/templates.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>

using namespace clang;

// Clang drops an unwritten `this` before a method that is still to be chosen, and then reads it.
static Expr *withExplicitThis(ASTContext &AST, UnresolvedMemberExpr *Method)
{
    TemplateArgumentListInfo Arguments;
    Method->copyTemplateArgumentsInto(Arguments);
    Expr *This = CXXThisExpr::Create(AST, Method->getMemberLoc(), Method->getBaseType(), false);
    return UnresolvedMemberExpr::Create(
        AST, Method->hasUnresolvedUsing(), This, This->getType(), false, Method->getMemberLoc(),
        Method->getQualifierLoc(), Method->getTemplateKeywordLoc(), Method->getMemberNameInfo(),
        Method->hasExplicitTemplateArgs() ? &Arguments : nullptr, Method->decls_begin(),
        Method->decls_end());
}

static void fixStatement(ASTContext &AST, Stmt *S)
{
    if (!S)
        return;
    // Clang turns `float2(1, 2)` into a list, and then refuses to instantiate a list in brackets.
    if (auto *Cast = dyn_cast<CXXFunctionalCastExpr>(S);
        Cast && isa<InitListExpr>(Cast->getSubExprAsWritten()))
        Cast->setLParenLoc({});
    for (Stmt *&Child : S->children()) {
        if (auto *Method = dyn_cast_or_null<UnresolvedMemberExpr>(Child);
            Method && Method->isImplicitAccess())
            Child = withExplicitThis(AST, Method);
        fixStatement(AST, Child);
    }
}

void fixTemplate(Decl *D)
{
    if (const auto *Template = dyn_cast<TemplateDecl>(D); Template && Template->getTemplatedDecl())
        fixTemplate(Template->getTemplatedDecl());
    else if (const auto *Function = dyn_cast<FunctionDecl>(D))
        fixStatement(D->getASTContext(), Function->getBody());
    else if (const auto *Scope = dyn_cast<DeclContext>(D))
        llvm::for_each(Scope->noload_decls(), fixTemplate);
}
