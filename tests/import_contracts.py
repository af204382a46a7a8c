"""A contract for import-linter: some packages reach nothing but the standard library."""

import sys

from importlinter import Contract, ContractCheck, fields, output
from importlinter.application.contract_utils import AlertLevel, remove_ignored_imports


class StandardLibraryOnly(Contract):
    modules = fields.ListField(subfield=fields.StringField())
    ignored_imports = fields.SetField(subfield=fields.ImportExpressionField(), required=False)

    def check(self, graph, verbose):
        remove_ignored_imports(graph, self.ignored_imports, AlertLevel.ERROR)
        own = {*self.session_options["root_packages"], *sys.stdlib_module_names}
        libraries = sorted({name.partition(".")[0] for name in graph.modules} - own)
        chains = [
            graph.find_shortest_chain(module, library, as_packages=True)
            for module in self.modules
            for library in libraries
        ]
        found = [" -> ".join(chain) for chain in chains if chain]
        return ContractCheck(kept=not found, metadata={"chains": found})

    def render_broken_contract(self, check):
        for chain in check.metadata["chains"]:
            output.print_error(chain)
