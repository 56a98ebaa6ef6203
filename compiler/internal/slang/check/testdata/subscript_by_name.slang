struct Row
{
    __subscript(int i)->int { get { return i; } }
}

int first(Row row) { return row.__subscript( /* ERROR "cannot be called by name" */ 0); }
