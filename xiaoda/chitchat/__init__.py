"""Small talk: templates, retrieval, and a generator kept on a lead (Qiu et al., ACL 2017)."""
