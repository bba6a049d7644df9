//! The derive that turns a struct into a field table. `belfry-reflect` re-exports and documents it.

use heck::ToTitleCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Data, DataEnum, DataStruct, DeriveInput, Error, Expr, Ident, Lit, Meta};

#[proc_macro_derive(Reflect, attributes(field))]
pub fn derive_reflect(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = syn::parse_macro_input!(input as DeriveInput);
    let code = match &input.data {
        Data::Struct(data) => record(&input, data),
        Data::Enum(data) => choice(&input.ident, data),
        Data::Union(_) => Err(Error::new_spanned(&input.ident, "a union has no field table")),
    };
    code.unwrap_or_else(Error::into_compile_error).into()
}

/// The doc comment as one paragraph. It is the help that users read, so it can't be left out.
fn help(attrs: &[Attribute], owner: &Ident) -> syn::Result<String> {
    let line = |attr: &Attribute| match &attr.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => {
                Some(text.value().trim().to_owned())
            }
            _ => None,
        },
        _ => None,
    };
    let lines: Vec<String> = attrs.iter().filter_map(line).collect();
    if lines.is_empty() {
        return Err(Error::new_spanned(owner, "add a doc comment: it is this item's help"));
    }
    Ok(lines.join(" "))
}

#[derive(Default)]
struct Options {
    /// Statements that adjust a `Field` named `field`.
    settings: Vec<TokenStream>,
    dim_unless: Option<Expr>,
    skip: bool,
}

fn options(attrs: &[Attribute]) -> syn::Result<Options> {
    let mut options = Options::default();
    for attr in attrs.iter().filter(|attr| attr.path().is_ident("field")) {
        attr.parse_nested_meta(|meta| {
            let key = meta.path.require_ident()?.clone();
            let value = || meta.value()?.parse::<Expr>();
            let setting = match key.to_string().as_str() {
                "slider" | "multiline" | "readonly" | "hidden" => quote!(field.#key = true;),
                "min" | "max" | "step" | "label" => {
                    let value = value()?;
                    quote!(field.#key = (#value).into();)
                }
                "fold" | "unit" | "asset" => {
                    let value = value()?;
                    quote!(field.#key = Some(#value);)
                }
                "hears" => quote!(field.names = Some(::belfry_reflect::TextUse::Heard);),
                "emits" => quote!(field.names = Some(::belfry_reflect::TextUse::Emitted);),
                "action" => quote!(field.names = Some(::belfry_reflect::TextUse::Action);),
                "variable" => quote!(field.names = Some(::belfry_reflect::TextUse::Variable);),
                "skip" => {
                    options.skip = true;
                    return Ok(());
                }
                "dim_unless" => {
                    options.dim_unless = Some(value()?);
                    return Ok(());
                }
                _ => return Err(meta.error("unknown field option")),
            };
            options.settings.push(setting);
            Ok(())
        })?;
    }
    Ok(options)
}

fn record(input: &DeriveInput, data: &DataStruct) -> syn::Result<TokenStream> {
    let owner = &input.ident;
    let owner_help = help(&input.attrs, owner)?;
    let (mut idents, mut names, mut rows, mut dims) = (vec![], vec![], vec![], vec![]);
    for field in &data.fields {
        let ident =
            field.ident.as_ref().ok_or_else(|| Error::new_spanned(field, "name this field"))?;
        let Options { settings, dim_unless, skip } = options(&field.attrs)?;
        if skip {
            continue;
        }
        let (name, ty, help) = (ident.to_string(), &field.ty, help(&field.attrs, ident)?);
        let label = name.to_title_case();
        rows.push(quote!({
            let mut field = ::belfry_reflect::Field::new(
                #name,
                <#ty as ::belfry_reflect::Reflect>::kind(),
                ::belfry_reflect::Reflect::to_value(&defaults.#ident),
            );
            field.label = #label.into();
            field.help = #help.into();
            #(#settings)*
            field
        }));
        dims.extend(dim_unless.map(|test| quote!(#name => #test,)));
        idents.push(ident);
        names.push(name);
    }
    Ok(quote! {
        impl ::belfry_reflect::Record for #owner {
            fn schema() -> &'static ::belfry_reflect::Schema {
                static SCHEMA: ::std::sync::LazyLock<::belfry_reflect::Schema> =
                    ::std::sync::LazyLock::new(|| {
                        let defaults = <#owner>::default();
                        ::belfry_reflect::Schema { help: #owner_help.into(), fields: vec![#(#rows),*] }
                    });
                &SCHEMA
            }
        }

        impl ::belfry_reflect::Reflect for #owner {
            fn kind() -> ::belfry_reflect::Kind {
                ::belfry_reflect::Kind::Group(<Self as ::belfry_reflect::Record>::schema())
            }
            fn to_value(&self) -> ::belfry_reflect::Value {
                ::belfry_reflect::Value::Group(vec![
                    #((#names.into(), ::belfry_reflect::Reflect::to_value(&self.#idents))),*
                ])
            }
            fn assign(&mut self, value: &::belfry_reflect::Value) {
                #(if let Some(value) = value.child(#names) {
                    ::belfry_reflect::Reflect::assign(&mut self.#idents, value);
                })*
            }
            fn child(&self, key: &str) -> Option<&dyn ::belfry_reflect::Reflect> {
                match key { #(#names => Some(&self.#idents),)* _ => None }
            }
            fn child_mut(&mut self, key: &str) -> Option<&mut dyn ::belfry_reflect::Reflect> {
                match key { #(#names => Some(&mut self.#idents),)* _ => None }
            }
            fn has_effect(&self, key: &str) -> bool {
                match key { #(#dims)* _ => true }
            }
        }
    })
}

fn choice(owner: &Ident, data: &DataEnum) -> syn::Result<TokenStream> {
    let idents: Vec<&Ident> = data.variants.iter().map(|variant| &variant.ident).collect();
    let names: Vec<String> = idents.iter().map(ToString::to_string).collect();
    let helps = data.variants.iter().map(|variant| help(&variant.attrs, &variant.ident));
    let helps = helps.collect::<syn::Result<Vec<_>>>()?;
    Ok(quote! {
        impl ::belfry_reflect::Reflect for #owner {
            fn kind() -> ::belfry_reflect::Kind {
                ::belfry_reflect::Kind::Choice(&[#(::belfry_reflect::Choice { name: #names, help: #helps }),*])
            }
            fn to_value(&self) -> ::belfry_reflect::Value {
                ::belfry_reflect::Value::Word(match self { #(Self::#idents => #names),* }.into())
            }
            fn assign(&mut self, value: &::belfry_reflect::Value) {
                match value.as_str() { #(Some(#names) => *self = Self::#idents,)* _ => {} }
            }
        }
    })
}
