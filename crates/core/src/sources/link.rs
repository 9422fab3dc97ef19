//! Gathers an effect's WESL modules and links them for native renderers. The web build links the same ones in JavaScript.

use super::generated;
use crate::params::common;
use crate::{Linking, Spec, Variant};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use vitrine_shaders::FILES;
use wesl::syntax::{GlobalDeclaration, PathOrigin, TranslationUnit};
use wesl::{CompileOptions, Diagnostic, EscapeMangler, Mangler, ModulePath, ResolveError, Resolver, SyntaxUtil};

#[derive(Debug)]
#[non_exhaustive]
pub enum LinkError {
    NoEntryPoint(&'static str),
    /// It shows the file, the line and the column.
    Wesl(Box<wesl::Error>),
}

impl fmt::Display for LinkError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LinkError::NoEntryPoint(entry) => write!(formatter, "No shader has the entry point {entry}."),
            LinkError::Wesl(error) => error.fmt(formatter),
        }
    }
}

impl std::error::Error for LinkError {}

fn failed(error: impl Into<wesl::Error>) -> LinkError {
    LinkError::Wesl(Box::new(error.into()))
}

pub struct Module {
    /// Its file in `shaders/`, unless it is generated.
    pub file: Option<&'static str>,
    pub text: String,
}

/// All that one effect's shaders, or the post passes, can import.
pub struct Modules {
    /// By the path that imports them.
    pub all: BTreeMap<String, Module>,
    /// The path of each entry point's module.
    pub entries: BTreeMap<String, String>,
    /// What `@if` finds true in each variant.
    pub conditions: [Vec<&'static str>; 3],
}

impl Modules {
    pub fn of(spec: &Spec) -> Result<Modules, LinkError> {
        let conditions = Variant::ALL.map(|variant| match variant {
            Variant::Classic => Vec::new(),
            Variant::Extras => vec!["extras"],
            Variant::Dressed => [spec.sources.conditions, &["extras", "dressed"]].concat(),
        });
        let generated = vec![
            ("vitrine::frame", generated::frame()),
            ("vitrine::scene", generated::scene(&spec.sources)),
            ("common::show_maps", generated::show_maps(spec)),
            ("effect", generated::effect(spec)),
        ];
        Modules::gather(&[("lib", "vitrine"), ("common", "common"), (spec.name, "package")], generated, conditions)
    }

    /// Bloom, tone mapping and mipmaps. They see only the parameters that every effect starts with.
    pub fn post() -> Result<Modules, LinkError> {
        let generated = vec![("effect", generated::params(common::PARAMS.iter()))];
        Modules::gather(&[("lib", "vitrine"), ("post", "post")], generated, Default::default())
    }

    /// `packages` gives the name by which each folder is imported.
    fn gather(
        packages: &[(&str, &str)],
        generated: Vec<(&str, String)>,
        conditions: [Vec<&'static str>; 3],
    ) -> Result<Modules, LinkError> {
        let mut all = BTreeMap::new();
        for (path, text) in generated {
            all.insert(path.to_owned(), Module { file: None, text });
        }
        for (file, text) in FILES {
            let Some((folder, rest)) = file.trim_end_matches(".wesl").split_once('/') else { continue };
            if let Some((_, package)) = packages.iter().find(|package| package.0 == folder) {
                let path = format!("{package}::{}", rest.replace('/', "::"));
                all.insert(path, Module { file: Some(file), text: text.to_string() });
            }
        }
        let mut modules = Modules { all, entries: BTreeMap::new(), conditions };
        for path in modules.all.keys() {
            let unit = Linker { modules: &modules, root: "" }.resolve_module(&rooted(path)).map_err(failed)?;
            modules.entries.extend(unit.entry_points().map(|entry| (entry.to_string(), path.clone())));
        }
        Ok(modules)
    }

    /// WGSL with the two entry points, and only what they use.
    pub fn link(&self, linking: Linking) -> Result<String, LinkError> {
        let mut root = String::from("@compute fn root() {");
        for entry in linking.entries {
            root +=
                &format!("_ = {}::{entry};", rooted(self.entries.get(entry).ok_or(LinkError::NoEntryPoint(entry))?));
        }
        let root = root + "}";
        let linker = Linker { modules: self, root: &root };

        let mut options = CompileOptions::default();
        let own = [("model", linking.is_model), ("linear_target", linking.is_linear_target)];
        let shared = self.conditions[linking.variant as usize].iter().map(|condition| (*condition, true));
        options.features.flags.extend(shared.chain(own).map(|(name, holds)| (name.to_owned(), holds.into())));
        let root = ModulePath::new(PathOrigin::Absolute, Vec::new());
        let mut linked = wesl::compile(&root, &linker, &linker, &options).map_err(failed)?.syntax;
        let is_root =
            |declaration: &_| matches!(declaration, GlobalDeclaration::Function(it) if *it.ident.name() == "root");
        linked.global_declarations.retain(|declaration| !is_root(declaration.node()));
        Ok(linked.to_string())
    }
}

/// wesl gives each package its own copy of those that it imports, so here they are all folders of one.
struct Linker<'a> {
    modules: &'a Modules,
    root: &'a str,
}

fn rooted(path: &str) -> ModulePath {
    let folders = path.split("::").map(|folder| if folder == "package" { "own" } else { folder }.to_owned());
    ModulePath::new(PathOrigin::Absolute, folders.collect())
}

impl Linker<'_> {
    fn find(&self, path: &ModulePath) -> Option<(&String, &Module)> {
        self.modules.all.iter().find(|(known, _)| rooted(known) == *path)
    }
}

impl Resolver for Linker<'_> {
    fn resolve_source<'a>(&'a self, path: &ModulePath) -> Result<Cow<'a, str>, ResolveError> {
        let text =
            if path.components.is_empty() { Some(self.root) } else { self.find(path).map(|found| &*found.1.text) };
        text.map(Cow::from).ok_or_else(|| ResolveError::ModuleNotFound(path.clone(), "there is no such file".into()))
    }

    fn resolve_module(&self, path: &ModulePath) -> Result<TranslationUnit, ResolveError> {
        let text = self.resolve_source(path)?;
        let mut unit: TranslationUnit = text.parse().map_err(|error| {
            Diagnostic::from(error)
                .with_module_path(path.clone(), self.display_name(path))
                .with_source(text.to_string())
        })?;
        for imported in unit.imports.iter_mut().filter_map(|import| import.path.as_mut()) {
            let package = if let PathOrigin::Package(name) = &imported.origin { name } else { "package" };
            *imported = rooted(&[&[package.to_owned()], &imported.components[..]].concat().join("::"));
        }
        Ok(unit)
    }

    fn display_name(&self, path: &ModulePath) -> Option<String> {
        self.find(path).map(|(path, module)| module.file.map_or(path.clone(), |file| format!("shaders/{file}")))
    }
}

impl Mangler for Linker<'_> {
    fn mangle(&self, path: &ModulePath, item: &str) -> String {
        let is_entry = self.modules.entries.get(item).is_some_and(|module| rooted(module) == *path);
        if is_entry { item.to_owned() } else { EscapeMangler.mangle(path, item) }
    }
}
